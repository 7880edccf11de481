"""What a request says of one of its images, which it names by file or by place: "rear.jpg", 「第二張」."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from pressroom_agents.language.words import fold
from pressroom_agents.sources.request.background import revised
from pressroom_agents.sources.request.clauses import Clause, clauses, wanted
from pressroom_agents.sources.request.lexicon import BACK, BACK_ZH
from specs.brief import Brief, File
from specs.picture import Backdrop, PictureOrder

_ORDINALS = [("first", "一"), ("second", "二"), ("third", "三"), ("fourth", "四")]
_IS_BEHIND = rf"(?:as|is|for) (?:the |a |its )?(?:new )?{BACK}|(?:當作?|作為|做為|做|為|是)新?{BACK_ZH}"
_BEHIND_IS = (
    rf"(?:{BACK}(?: to| with| is| for| should be|:)|\bon|\bonto|\bover|against|in front of) (?:the )?(?:\S{{1,40}}/)?"
    rf"|(?:{BACK_ZH}[^,]{{0,4}}?[成為用:]|[放貼][在到]|合成到) ?"
)


def backdrop_of(photo: File, order: PictureOrder, brief: Brief, notes: Sequence[str]) -> Backdrop:
    """One photo's own background, where the words give each its own: "front.jpg on white, the second on black"."""
    backdrop = order.backdrop or Backdrop()
    for text in notes or ([] if order.background else [brief.request]):
        for clause in clauses(text):
            if singled_out(brief, clause) == photo:
                bare = _naming(brief.images, photo).sub(" it ", clause.text)
                backdrop = revised(backdrop, [Clause(clause.words, bare)]) or backdrop
    return backdrop


def _naming(images: list[File], image: File) -> re.Pattern[str]:
    """Matches an image's file name, or its place among the brief's images."""
    names = [re.escape(fold(name)) for name in (image.name, PurePosixPath(image.name).name)]
    if (position := images.index(image)) < len(_ORDINALS):
        english, chinese = _ORDINALS[position]
        names += [
            f"(?:the )?{english} (?:photo|image|picture|one)",
            f"the {english}(?= on)",
            f"第{chinese}張(?:照片|圖片?)?",
        ]
    return re.compile(f"(?<![a-z0-9_-])(?:{'|'.join(names)})")


def singled_out(brief: Brief, clause: Clause) -> File | None:
    named = [image for image in brief.images if _naming(brief.images, image).search(clause.text)]
    return named[0] if len(named) == 1 < len(brief.images) else None


def named_background(images: list[File], said: list[Clause]) -> File | None:
    if len(images) < 2:
        return None
    placed = []
    for image in images:
        this = _naming(images, image).pattern
        if wanted(re.compile(f"{this}[^,]{{0,6}}?(?:{_IS_BEHIND})|(?:{_BEHIND_IS}){this}"), said):
            placed.append(image)
    return placed[0] if len(placed) == 1 else None
