"""Words that bear on strictness and that no act accounts for. They are asked about, never guessed at."""

import re
from itertools import dropwhile

from pressroom_agents.sources.request.acts import Act
from pressroom_agents.sources.request.clauses import Clause
from pressroom_agents.sources.request.colours import colours
from pressroom_agents.sources.request.lexicon import ANYTHING_GOES
from pressroom_agents.sources.request.nouns import noun, of_the_setting
from pressroom_agents.sources.request.phrases import lead_in, phrases
from pressroom_agents.sources.request.stance import stance

_FIDELITY = phrases(
    """originals?|(?<!a )(?:real|actual|very same|exact) (?!estate|life)\\w+
    (?:keep|leave|retain) (?!it |things |room|space|the (?:top|bottom|left|right))\\w+
    (?:use|from|in|of) (?:my|our) (?:own )?(?:photo|pic|picture|shot)
    (?:i|we) (?:shot|took|photographed|sent|uploaded)|supplied|composit(?:e[ds]?|ing)|paste[ds]?|fake[ds]?(?! reviews)
    photographed|synthetic|ai|artificial|verbatim|1:1 copy|fidelity|integrity
    stays?|remains?|survives?|carr(?:y|ied) over|misrepresent\\w*""",
    """原[圖照檔始樣貌封件裝]|原[本來]的|實[拍照物品車況]|真[品的]|拍的那|[跟和與].{0,3}照片|合成|貼[上到過]
    照[搬抄貼]|沿用|保留|[保維]持(?!簡|乾淨|清|自然|明亮)|造假|假的|不實|失真|本尊""",
)
_BAN = phrases(
    """(?<!i )(?<!we )(?:don't|do not|never|(?<!^)can(?:not|'t))|(?:don't|do not) (?:want|allow|accept)
    (?:must|should|is|would)n't
    (?<!do )not|^no|nothing|without|refrain|forbid\\w*|prohibit\\w*|off[- ]limits""",
    "不[要可能准得許宜應行給]|不希望|不想|不接受|(?<![特分識個類性級差區])別(?![的人緻])|勿|禁",
)
# What is forbidden here is something in the picture, or a manner of working, and not a change to the subject.
_OF_CONTENT = phrases(
    """add\\w*|cent(?:re|er)|nothing else|want any(?! \\w+ (?:to|of|on) )|write|keep|includ\\w+|us(?:e|ing)|put|show
    appear|contain|cover|block|crop|cut off|stretch|too|so|look|make it|go|be
    over\\w+|forget|worry|need|mind|care|matter|rush|hurry|problem|preference|idea|sure|fussy|liked?|it (?:on|in)
    (?:no|not|nothing|without) (?:an? |any )?(?!.*(?:render|cop|replica))(?:[\\w-]+ ?){1,2}$""",
    """[加太像蓋放擺裁遮擋搶忘急]|使?用|置中|出現|看起來|那麼|過[於度]|客氣|擔心|[色感風]|超過|^不要[^它亂搞弄]{1,3}$
    有(?!任何)|寫|露|不行$""",
)
_REFUSAL = phrases(
    "(?:please |just |but )?(?:don't|do not)(?: do (?:it|that|so)\\b.*)?",
    "(?:拜託|千萬|請)?(?:不要|別)(?:.{0,6}[這那][麼樣].*)?",
)
# A setting is brought in as "a lake"; what is already in the photo is "the car". Chinese puts it first, or after 把.
_WORK_ON_A_THING = phrases(
    """^(?:\\w+ ){1,3}(?<!for )(?<!is )(?<!just )(?:the|its|her|his) \\w+
    ^(?:the|its) .{1,30} (?:should|needs?|must|has to|could)""",
    "^[把讓將]|^[^這我因]{2,8}(?:幫我|請|重新|放大|[改換弄變切倒做打穿戴縮加轉拉染塗補])",
)
# A ban that seems to be on the background, in a clause that also names the subject or a new background.
_RUN_TOGETHER = phrases(
    "(?<!behind the )(?<!around the )(?:product|subject|itself)|new (?:back\\w+|bg)", "商品|產品|本[身體]|新背景"
)
_REST = phrases("(?:every|any)thing (?:else|but|except)|the rest", "其[他餘它]|除了|[以之]外")
# Redrawing as the topic of a remark, whose verdict is not known: "redrawing would defeat the purpose".
_REMARK = re.compile(
    r"^(?:an?y? |the |ai )?(?:re-?)?(?:(?:draw|generat|render|paint|creat|do)i(?:ng|on)|draws)\b"
    r"|^(?:an?|any) re-?\w+ (?:is|would|will)|(?:重[畫繪製做]|生成)[^,]{0,5}(?:[是會免甭]|等於|[很太就][^好行])"
)
_APPROVAL = phrases(
    "encouraged|required|wanted|needed|best|better|good|great|fine|ok", "問題|比較好|更好|最好|必要|[是會]好|可以"
)
# A negation that has a verb of its own, which may turn it round: "don't shy from redrawing it".
_TRANSPARENT = (
    "want|wish|like|need|try|attempt|dare|allow|permit|let|go|authori|ok|fine|give|ask|use|make|do|you|be |have|get|"
    "accept|agree|consent|re|alter|change|touch|mess|edit|modif|add"
)
_NEGATED_ELSEWHERE = re.compile(
    rf"(?:n't|\bdo not|\bcannot|\bwould not) (?!(?:\w+ly |ever |even )?(?:{_TRANSPARENT}))"
    r"\w+ (?:\w+ )?(?:to|from|about|on|at) (?:re|chang|alter|edit|modif|touch)"
    r"|不要?(?:吝|猶豫|害怕|抗拒|捨不得)|不會.{1,3}你"
)
_RELEASE = phrases(
    """go for it|go ahead|go wild|that was then|not any ?more|changed my mind|on second thoughts?|just kidding
    free (?:rein|hand)""",
    "算了|反悔|改變?主意|開玩笑|放寬|開放|解禁|這[次回張單]沒(?:差|關係)",
)


def unread_guard(said: list[Clause], found: list[Act]) -> str | None:
    """Against a reading that is not strict: words of fidelity to the photo, or a ban in unknown terms."""
    read = {act.clause.words for act in found if act.guards or act.verb in ("keep", "keep_pixels", "only_background")}
    nothing_apart = all(act.target == "part" for act in found if act.guards)
    for act in found:
        excused = act.stance == "waived" and act.verb in ("redraw", "alter") and "管" not in act.clause.text
        if excused and act.target in ("subject", "thing"):
            return act.clause.words  # 「吉他不用改」 may excuse a change, or rule it out
        if act.guards and act.target == "background" and _RUN_TOGETHER.search(act.clause.text):
            return act.clause.words
    for clause in said:
        if clause.words in read:
            continue
        text = clause.text[:400]
        if nothing_apart and _REST.search(text) and stance(text) != "forbidden":
            return clause.words  # "the rest is yours" sets something apart
        named = noun(text, guarded=True)
        if named and named.target in ("background", "layout", "part") and len(text) < (40 if text.isascii() else 14):
            continue
        if any(stance(lead_in(match)) != "waived" and not _dropped(match) for match in _FIDELITY.finditer(text)):
            return clause.words
        if (ban := _BAN.search(text)) and stance(text) == "forbidden":
            forbidden = text[ban.start() :][: 32 if text.isascii() else 9]
            about = noun(forbidden, guarded=False)
            if not _OF_CONTENT.search(forbidden) and not (about and about.target in ("background", "layout")):
                return clause.words
    return None


def _dropped(match: re.Match[str]) -> bool:
    """Whether a "keep" is negated, or keeps no more than a colour."""
    keeps = match[0].startswith(("keep", "保"))
    return keeps and (stance(lead_in(match)) == "forbidden" or bool(colours(match.string[match.end() :][:20])))


def unread_refusal(said: list[Clause], found: list[Act]) -> str | None:
    """Against a wish to redraw: a bare "Don't" after it, or that it was only ever remarked on."""
    wishes = [act for act in found if act.changes and act.target not in ("background", "layout")]
    if wishes and all(act.stance == "asked" and _remarks(act.clause.text) for act in wishes):
        return wishes[0].clause.words
    read = {act.clause.words for act in found}
    later = dropwhile(lambda clause: clause.words not in read, said)
    return next((clause.words for clause in later if _REFUSAL.fullmatch(clause.text)), None)


def _remarks(text: str) -> bool:
    return bool(_REMARK.search(text)) and not _APPROVAL.search(text)


def unread_change(said: list[Clause], found: list[Act]) -> str | None:
    """Against a strict reading: words that take the ban back, or that may ask for a change to some other thing.

    A ban on an unlisted noun is taken to be about the subject. If nothing is asked of the setting, though, the work
    must lie in the clauses that were not read, and it is more likely that they name the subject.
    """
    guards = [act for act in found if act.guards or act.verb == "only_background"]
    read = {act.clause.words for act in guards}
    if guards and all(_NEGATED_ELSEWHERE.search(act.clause.text) for act in guards):
        return guards[0].clause.words
    rest = [clause for clause in said if clause.words not in read]
    for clause in dropwhile(lambda clause: clause.words not in read, said):
        if _RELEASE.search(clause.text) and not noun(_RELEASE.sub("", clause.text)[:400], guarded=False):
            return clause.words
    if any(act.target in ("subject", "rest") or act.verb == "only_background" for act in guards):
        return None
    placed = [*rest, *(act.clause for act in guards if act.target == "thing")]
    if any(of_the_setting(clause.text) for clause in placed) or any(a.changes and a.target == "rest" for a in found):
        return None
    guarded = {word for act in guards for word in act.noun}
    for clause in rest:
        named = noun(clause.text[:400], guarded=False)
        other = named and named.target in ("thing", "part") and not named.words & guarded
        if other and _WORK_ON_A_THING.search(clause.text) and not ANYTHING_GOES.search(clause.text):
            return clause.words
    return None
