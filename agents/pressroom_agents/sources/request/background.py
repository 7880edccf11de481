"""The background that a request or a note asks for."""

import re
from collections.abc import Iterable
from typing import Any

from pressroom_agents.sources.request.clauses import Clause, clauses, wanted
from pressroom_agents.sources.request.colours import colours, shaded
from pressroom_agents.sources.request.destination import direction, leftover, named_in
from pressroom_agents.sources.request.lexicon import BACK, BACK_ZH, BACKGROUND
from pressroom_agents.sources.request.phrases import lead_in, phrases
from pressroom_agents.sources.request.stance import stance
from specs.picture import Backdrop

_BEHIND = phrases("behind (?:it|them|the \\w+)|surroundings", "後[面方]")
_SHADOW = phrases("(?:drop[- ]?)?shadows?", "陰影|影子|投影")
_TAKE_AWAY = phrases(
    "remove|drop|lose|delete|rid of|off|take (?:out|away)|gone", "去掉|拿掉|移除|去除|取消|刪|關|無|不要|不用|不必"
)
_TRANSPARENT = phrases(f"transparent|transparency|(?:no|without(?: a| any| the)?) {BACK}", "透明|不要背景$|無背景")
_CUT_OUT = phrases(
    f"""(?:remov|delet|eras|drop|strip|knock|tak
    get)\\w* (?:out |rid of |away )?(?:only |just )?(?:the |its )?(?:\\w+ )?{BACK}|{BACK} (?:remov\\w+|gone)
    cut (?:[\\w']+ ){{0,3}}?out|cut-?out|isolate""",
    f"去背|(?:去掉|去除|移除|拿掉|刪除){BACK_ZH}|{BACK_ZH}(?:去掉|去除|移除|拿掉|刪[掉除])|[摳扣]圖",
)
_DARKER = phrases("darker|darken|too (?:light|bright|pale)", "[深暗]一[點些]|[調再更][深暗]|太[亮淺淡]")
_LIGHTER = phrases("lighter|paler|brighter|lighten|too dark", "[淺淡亮]一[點些]|[調再更][淺淡亮]|太[暗深]")
_BLUR = phrases("blur\\w*|out of focus|bokeh|defocus\\w*", "模糊|虛化|散景")
_CHANGE = phrases(
    f"""(?:chang|replac|swap|switch|new|different|another|clean|redo|redraw|re-?generat|repaint|better|nicer|fix
    edit|updat)\\w* (?:[\\w']+ ){{0,3}}?{BACK}
    {BACK} (?:[\\w']+ ){{0,3}}?(?:chang|replac|swap|differ|redraw|re-?generat)\\w*
    (?:only|but|except|than|just) (?:for )?the {BACK}|{BACK}[ -]only|what(?:'s| is) behind""",
    f"""(?<![不別勿要能可准])[換改動畫繪理][^,]{{0,4}}{BACK_ZH}|{BACK_ZH}[^,]{{0,5}}[換改畫繪]|除了{BACK_ZH}
    {BACK_ZH}以外""",
)
_SCENE = "A generated scene: "


def revised(backdrop: Backdrop | None, said: Iterable[Clause]) -> Backdrop | None:
    """`backdrop` with what these clauses change. They leave None as it is unless they ask for a background."""
    said = list(said)
    in_play = backdrop is not None or any(BACKGROUND.search(c.text) or _BEHIND.search(c.text) for c in said)
    pending: list[str] = []  # a gradient's colours may be spread over a sentence
    for clause in said:
        change = _change(clause, in_play=in_play, known=backdrop is not None)
        if backdrop and backdrop.kind == "gradient" and not leftover(clause.text) and not colours(clause.text):
            change = (change or {}) | direction(clause.text)
        if backdrop and backdrop.kind in ("colour", "gradient") and (shades := _shades(backdrop, clause)):
            change = {"colours": shades}
        if change is None:
            continue
        backdrop = backdrop or Backdrop()
        named = change.get("colours", [])
        if change.get("kind") == "gradient" or (pending and change.get("kind") == "colour" and _is_end(clause)):
            pending = [*pending, *named]
            change |= {"kind": "gradient", "colours": _stops(pending, backdrop)}
            pending = pending or [""]
        backdrop = backdrop.model_copy(update=change)
    return backdrop


def backdrop_for(goal: str, notes: Iterable[str] = ()) -> Backdrop:
    """The background of a composite: its spec's goal, as `describe` wrote it, and then a person's notes."""
    setting, _, shadow = goal.rpartition("; ")
    if setting.startswith(_SCENE):
        backdrop = Backdrop(kind="scene", scene=setting.removeprefix(_SCENE))
    elif setting == describe(Backdrop(kind="image")).rpartition("; ")[0]:
        backdrop = Backdrop(kind="image")
    else:
        backdrop = revised(Backdrop(), clauses(setting)) or Backdrop()
    for text in (shadow, *notes):
        backdrop = revised(backdrop, clauses(text)) or backdrop
    return backdrop


def describe(backdrop: Backdrop) -> str:
    setting = {
        "colour": f"Background: {backdrop.colours[0]}",
        "gradient": f"Background: a {backdrop.direction} gradient from {' to '.join(backdrop.colours)}",
        "transparent": "Background: transparent",
        "blur": "Background: blurred",
        "image": "Background: the supplied image",
        "scene": _SCENE + backdrop.scene,
    }[backdrop.kind]
    return f"{setting}; {'with a' if backdrop.shadow else 'no'} shadow"


def _change(clause: Clause, *, in_play: bool, known: bool) -> dict[str, Any] | None:
    text, change = clause.text, dict[str, Any]()
    if shadow := _SHADOW.search(text):
        lead = re.split(rf"\b(?:with|and)\b|{BACK}|{BACK_ZH}|[加並]", lead_in(shadow))[-1]
        refused = stance(lead_in(shadow)[-len(lead) - 8 :]) in ("forbidden", "waived")
        removed = _TAKE_AWAY.search(re.sub("不要|不用|不必", "", lead) + text[shadow.end() :][:8])
        change["shadow"] = refused == bool(removed)
        text = (
            re.sub(r"(?:\b(?:with|and|plus|add)\b[\w ]{0,24}|[並加帶][^,]{0,8})$", "", text[: shadow.start()])
            + text[shadow.end() :]
        )
    about = bool(BACKGROUND.search(text))
    this = [Clause(clause.words, text)]
    if (about or known) and wanted(_BLUR, this) and (about or not leftover(_BLUR.sub("", text))):
        return change | {"kind": "blur"}
    if (about or "png" in text or not leftover(_TRANSPARENT.sub("", text))) and wanted(_TRANSPARENT, this):
        return change | {"kind": "transparent"}
    if setting := named_in(text, about=about, in_play=in_play):
        return change | setting
    if wanted(_CUT_OUT, this) and not shadow:
        return change | ({} if known else {"kind": "transparent"})
    if not known and wanted(_CHANGE, this):
        return change
    return change if change and (in_play or change["shadow"]) else None


def _shades(backdrop: Backdrop, clause: Clause) -> list[str] | None:
    """The present colours, a step lighter or darker, if the clause asks for that and nothing else."""
    for pattern, lighter in ((_LIGHTER, True), (_DARKER, False)):
        if wanted(pattern, [clause]) and not colours(clause.text) and not leftover(pattern.sub("", clause.text)):
            return [shaded(colour, lighter=lighter) for colour in backdrop.colours]
    return None


def _is_end(clause: Clause) -> bool:
    return len(colours(clause.text)) > 1 or bool(direction(clause.text))


def _stops(named: list[str], backdrop: Backdrop) -> list[str]:
    stops = [colour for colour in named if colour][:8] or backdrop.colours
    if len(stops) > 1:
        return stops
    return ["#ffffff", "#d3d3d3" if stops[0] == "#ffffff" else stops[0]]
