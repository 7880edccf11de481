"""The part of the contract that is about pictures."""

import re
from collections.abc import Sequence

from pressroom_agents.planner.asked.form import number
from pressroom_agents.planner.asked.kind import asks_for_new_picture, asks_for_text
from pressroom_agents.planner.asked.named_images import named_background, singled_out
from pressroom_agents.sources.request.acts import acts
from pressroom_agents.sources.request.background import revised
from pressroom_agents.sources.request.clauses import Clause, clauses, wanted
from pressroom_agents.sources.request.colours import colours
from pressroom_agents.sources.request.lexicon import BACK, BACK_ZH, BACKGROUND
from pressroom_agents.sources.request.nouns import of_the_setting
from pressroom_agents.sources.request.phrases import phrases
from pressroom_agents.sources.request.stance import stance
from pressroom_agents.sources.request.treatment import Treatment, treatment
from specs import limits
from specs.brief import Brief
from specs.errors import Blocked
from specs.names import Kind
from specs.picture import Backdrop, PictureOrder, Task

_OF_PICTURES = phrases(
    f"photo(?:graph)?s?|pictures?|images?|shots?|pixels?|{BACK}|re-?draw\\w*|retouch\\w*|repaint\\w*|cut-?out|as shot",
    f"照片|相片|圖片|[原底]圖|商品[圖照]|銷售圖|像素|{BACK_ZH}|去背|白底|重[畫繪]|修圖",
)
_AS_IT_IS = phrases(
    "place|insert|include|attach|show|use|publish|convert|export|rotate|upright|post|add",
    "放[入上進]|插入|附上|直接[用放]|使用|轉[成檔正]|刊登",
)
_IMPROVE = phrases(
    """(?:more|look|looks?) (?:\\w+ )?(?:appealing|attractive|professional|premium|better|sellable|new)
    (?:sales|advertising|lifestyle|hero) (?:image|picture|shot|photo)""",
    "賣相|更[有好漂吸專]|[做變改]成[^,]{0,12}[圖照]",
)
_A_TOPIC = phrases(
    """(?:about|on|show\\w*|illustrat\\w+|explain\\w*|describ\\w+) (?:how|why|whether)
    (?:photo|picture|image)s? (?:shows?|is of|was taken)""",
    "(?:介紹|說明|探討|解釋|呈現|顯示)[^,]{0,8}(?:如何|[的之](?:改變|變化|變遷|影響))|照片(?:是|顯示)",
)
_REPLACING = phrases(
    f"(?:change|replace|swap|remove|put|place) .{{0,60}}{BACK}", f"{BACK_ZH}.{{0,4}}[換改]|換.{{0,12}}{BACK_ZH}|去背"
)
_GOODS = phrases(
    "products?|items?|cars?|subject|itself|(?:un)?(?:re)?touch(?:ed)?", "商品|產品|車|主體|本身|本體|原封不動"
)
_A_FAVOUR = phrases("(?:can|could|would|will) you|please", "幫我|麻煩|可以|能不能")
_COUNT = re.compile(
    r"\b(\d{1,2}|two|three|four|five|six) (?:\w+ ){0,2}?(?:images|pictures|illustrations|versions|variations|posters)"
    r"|(?:生成|產生|[畫做出]成?|給我)(\d{1,2}|[兩二三四五六]) ?[張幅]"
)


def asks_for_pictures(brief: Brief, said: list[Clause]) -> bool:
    """Whether the request wants a picture made or changed, and not only shown."""
    if not brief.images:
        return asks_for_new_picture(said, sourced=bool(brief.sources)) or (
            not brief.sources and _speaks_of_a_missing_photo(said)
        )
    about = _about_pictures(said)
    read = treatment(about)
    if _photos_alone(brief, said):
        whole = treatment(said)
        if whole.strict or whole.conflict or (whole.doubt and wanted(_A_FAVOUR, said)):
            return True
    return bool(brief.background or read.redraw or read.conflict or _backdrop(about) or asks_for_new_picture(said))


def picture_order(brief: Brief, said: list[Clause], kind: Kind) -> PictureOrder | None:
    if not brief.images:
        if _speaks_of_a_missing_photo(said) and kind in ("image", "mixed"):
            return PictureOrder(task="background", strict=treatment(said).strict)
        wants_one = kind in ("image", "mixed") or asks_for_new_picture(said, sourced=bool(brief.sources))
        return PictureOrder(task="create", count=_count(said)) if wants_one else None
    # In a job with text, "don't change the figures" and "the company's background" are not about the photos.
    about = said if kind == "image" or (kind == "mixed" and _photos_alone(brief, said)) else _about_pictures(said)
    read = treatment(about)
    if read.conflict:
        against, wish = read.conflict
        raise Blocked(
            f"The brief both rules out redrawing (“{against}”) and calls for it (“{wish}”). Which is meant? "
            "Keep one of the two and submit it again.",
            "contract",
        )
    if read.doubt and (kind == "image" or read.redraw or _backdrop(about)):
        raise Blocked(
            f"It is not clear from “{read.doubt}” whether the subject may be redrawn. Add “do not redraw it” or "
            "“it may be redrawn” to the brief, and submit it again.",
            "contract",
        )
    behind = brief.background or named_background(brief.images, about)
    backdrop = revised(None, about) if kind == "image" else _backdrop(about)
    if read.keeps_background and backdrop == Backdrop() and not any(colours(clause.text) for clause in about):
        backdrop = None  # the background was named only to be left alone
    if behind:
        backdrop = Backdrop(kind="image", shadow=bool(backdrop and backdrop.shadow))
    elif backdrop is None and kind == "image" and _implies_background(brief, about, read):
        backdrop = revised(Backdrop(), about)
    if backdrop is None and kind == "image" and read.strict and not read.keeps_background:
        backdrop = _setting(about)
    return PictureOrder(
        task=_task(read, backdrop, about, kind),
        strict=read.strict,
        backdrop=backdrop,
        background=behind.name if behind else None,
        count=_count(about),
    )


def amended(order: PictureOrder, brief: Brief, kind: Kind, notes: Sequence[str]) -> PictureOrder:
    """The order after a person's notes to the planner, the latest last. Its strictness is never touched."""
    if not brief.images:
        return order
    for note in notes:
        said = clauses(note) if kind == "image" else _about_pictures(clauses(note))
        read = treatment(said)
        general = [clause for clause in said if not singled_out(brief, clause)]
        backdrop = revised(order.backdrop, general) if order.backdrop or kind == "image" else _backdrop(said)
        task = order.task
        if read.redraw:
            task = "redraw"
        elif read.strict or (backdrop != order.backdrop and (task == "place" or order.strict)):
            task = "background" if backdrop else "place"
        order = order.model_copy(update={"task": task, "backdrop": backdrop})
    return order


def _implies_background(brief: Brief, about: list[Clause], read: Treatment) -> bool:
    if read.keeps_background or read.redraw:
        return False
    # Where the subject may not be touched, a colour or a better picture can only mean its background.
    if read.strict and (wanted(_IMPROVE, about) or revised(Backdrop(kind="blur"), about) != Backdrop(kind="blur")):
        return True
    return any(BACKGROUND.search(c.text) for c in about) or bool(brief.masks and not wanted(_AS_IT_IS, about))


def _setting(about: list[Clause]) -> Backdrop | None:
    """Where the subject may not be touched, whatever is said of its surroundings is the scene to put it in."""
    read = list(acts(about))
    banned = {act.clause.words for act in read if act.guards}
    wishes = [c.words for c in about if of_the_setting(c.text) and c.words not in banned and stance(c.text) == "asked"]
    if wishes:
        return revised(Backdrop(kind="scene", scene=", ".join(wishes)[:400]), about)
    opened = any(act.verb == "only_background" or (act.changes and act.target != "layout") for act in read)
    return Backdrop() if opened else None


def _task(read: Treatment, backdrop: Backdrop | None, about: list[Clause], kind: Kind) -> Task:
    if read.redraw:
        return "redraw"
    if backdrop:
        return "background"
    if read.strict:
        return "place"
    improve = wanted(_IMPROVE, about) or asks_for_new_picture(about)
    if not improve and (kind != "image" or (wanted(_AS_IT_IS, about) and not read.keeps_background)):
        return "place"
    # Handing back the same photo would pass off nothing as the work.
    return "redraw"


def _photos_alone(brief: Brief, said: list[Clause]) -> bool:
    """Whether there is nothing but the photos for a ban to be about."""
    return not (brief.sources or brief.urls or asks_for_text(said))


def _about_pictures(said: list[Clause]) -> list[Clause]:
    topic = " ".join(clause.text for clause in said if _is_about_text(clause))[:2000]
    sentences = {clause.sentence for clause in said if _OF_PICTURES.search(clause.text) or _keeps(clause, topic)}
    sentences -= {clause.sentence for clause in said if _A_TOPIC.search(clause.text)}
    return [clause for clause in said if clause.sentence in sentences and not _is_about_text(clause)]


def _keeps(clause: Clause, topic: str) -> bool:
    """Whether a clause guards the goods that the text is about. "Don't invent" is said of the text itself."""
    goods = _GOODS.search(clause.text)
    guards = [act for act in acts([clause]) if act.guards and act.verb != "make" and act.target in ("subject", "thing")]
    return any(
        goods or act.verb == "redraw" or (act.noun and all(word in topic for word in act.noun)) for act in guards
    )


def _is_about_text(clause: Clause) -> bool:
    writing = re.search(
        r"\b(?:write|draft|explain|describe|discuss|cover|summari[sz]e)\b|撰?寫(?!實)|(?:介紹|說明)(?!文字)|分析",
        clause.text,
    )
    return bool(writing) and not (BACKGROUND.search(clause.text) and _backdrop([clause]))


def _backdrop(about: list[Clause]) -> Backdrop | None:
    """In a job with text, a scene counts only where the request speaks of replacing a background or of a photo."""
    backdrop = revised(None, about)
    return None if backdrop and backdrop.kind == "scene" and not _replaces_background(about) else backdrop


def _replaces_background(said: list[Clause]) -> bool:
    return any(_REPLACING.search(clause.text) for clause in said)


def _speaks_of_a_missing_photo(said: list[Clause]) -> bool:
    read = treatment(_about_pictures(said))
    short = len(said) <= 6 and not any(_is_about_text(clause) or clause.question for clause in said)
    photo = any(
        re.search(r"\b(?:this|my|the) (?:photo|picture|image)|這張|re-?draw|重[畫繪]", clause.text) for clause in said
    )
    return (
        short
        and not asks_for_new_picture(said)
        and bool(
            (read.strict and _backdrop(said)) or _replaces_background(said) or (photo and (read.redraw or read.strict))
        )
    )


def _count(said: list[Clause]) -> int:
    match = wanted(_COUNT, said)
    given = match and not re.search(r"(?:these|the|my|from|both) $", match.string[: match.start()])
    return min(max(number(match[1] or match[2]), 1), limits.IMAGES) if match and given else 1
