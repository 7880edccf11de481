"""A request or a note about photos, read with no model: every clause must be one of photo_phrases.toml."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePosixPath

from pressroom_agents.quote.colours import colour_named, shaded
from pressroom_agents.runtime import picture_terms as terms
from pressroom_agents.runtime.picture_terms import PictureTerm
from pressroom_agents.sources.shapes import shape_of
from specs import limits
from specs.picture import Backdrop, Direction, Treatment

_DIRECTIONS: dict[str, Direction] = {
    "vertical": "vertical", "horizontal": "horizontal", "radial": "radial",
    "垂直": "vertical", "水平": "horizontal", "放射": "radial",
}  # fmt: skip
_ORDINALS = [("first", "一"), ("second", "二"), ("third", "三"), ("fourth", "四")]
_PHOTO_WORDS = re.compile(r"\b(?:photo|picture|image)s?\b|照片|相片|圖片", re.IGNORECASE)
_WORD = r"(?!(?:and|but|with|not|on|to)\b)[a-z][a-z'-]*"
_COLOUR = r"#\w{3,6}|rgb\([\d, ]{5,15}\)|[a-z-]{3,20}(?: [a-z]{3,12}){0,2}?|[^\W\d_a-z]{1,5}?"
_SLOTS = {
    "thing": rf"(?:it|them|(?:the|my|this)(?: {_WORD}){{1,3}}?)",
    "物": r"[^\W\d_a-z]{1,6}?",
    "what": rf"(?P<what>{_WORD}(?: {_WORD}){{0,3}}|[^\W\d_a-z]{{1,6}}?)",
    "colour": rf"(?P<colour>{_COLOUR})",
    "second": rf"(?P<second>{_COLOUR})",
    "direction": f"(?P<direction>{'|'.join(_DIRECTIONS)})",
    "photo": r"(?P<photo>the [a-z]{5,6}(?: photo| one)?|第.張|[^\s,，。]{1,200}?\.[a-z]{3,4})",
    "box": r" ?\[(?P<box>-?\d{1,6}(?:, ?-?\d{1,6}){3})\]",
    "shape": r" ?(?P<shape>[\d.]{1,8}[:：x×][\d.]{0,7}\d)",
    "label": rf"[\"“「](?P<label>[^\"”」]{{1,{limits.LABEL_CHARACTERS}}})[\"”」]",
    "words": r"[^,.;!?，。；！？\n]+",
    "scene": rf"(?P<scene>an?(?: {_WORD}){{1,6}})",
}
_SYNTAX = {"(": "(?:", "[": "(?:", "]": ")?", " ": r"\s", "'": "['’]"}
_STOP = r"[,;!?，；。！？、\n]|\.(?!\w)"
_CLAUSE_ENDS = rf"(?=\s*(?:{_STOP}|$)|\s(?:and|but|with)\s|並)"
_BETWEEN = re.compile(rf"(?:\s|{_STOP}|(?:and|but|with|please|this time)\b|請|幫我|但|並)*", re.IGNORECASE)
_ANY_CLAUSE = re.compile(rf".+?(?={_STOP}|$)")
_MAY_MEAN_TEXT = ("redraw", "darker", "lighter", "direction", "new_picture")  # or a chart
_LONGEST_CLAUSE = 300
_ENDS_TRIED = 8  # a box, a colour or a label has commas of its own


@dataclass(frozen=True)
class _Clause:
    words: str
    meaning: str | None  # None if it is not on the list
    slots: Mapping[str, str]


def read_request(
    text: str, photos: Sequence[str], *, beside_text: bool = False, present: Backdrop | None = None
) -> list[PictureTerm]:
    """A clause that is not on the list gives an `OtherChange`, and then nothing else is taken.

    `beside_text`: the words are mostly about an article, so such a clause counts only if it speaks of a photo.
    """
    clauses = list(_clauses(text, photos))
    unread = [clause for clause in clauses if not clause.meaning]
    if beside_text:
        # The first clause gives the topic, which may well be photos.
        unread = [clause for clause in unread if clause is not clauses[0] and _PHOTO_WORDS.search(clause.words)]
        clauses = [clause for clause in clauses if clause.meaning not in _MAY_MEAN_TEXT]
    found: list[PictureTerm] = []
    for clause in clauses:
        present = terms.changed(Treatment(backdrop=present), found[-1:], None).backdrop
        meant = _terms(clause, present) if clause.meaning else []
        if meant is None:
            unread.append(clause)
        found += meant or []
    if unread:
        return [terms.OtherChange(other_change=unread[0].words, quote=unread[0].words)]
    return found


def read_notes(
    notes: Sequence[str], pictures: Mapping[str, Treatment], *, beside_text: bool, photo: str | None = None
) -> list[PictureTerm]:
    """`pictures` are by their photo's name, as they were before the notes. "Darker" goes by `photo`, or the first."""
    found: list[PictureTerm] = []
    name = photo or next(iter(pictures))
    first = pictures[name]
    for note in notes:
        present = terms.changed(first, found, name).backdrop
        found += read_request(note, list(pictures), beside_text=beside_text, present=present)
    return found


def changes_photos(text: str) -> bool:
    return any(isinstance(term, terms.Change) for term in read_request(text, []))


def unlisted(text: str, photos: Sequence[str]) -> terms.OtherChange | None:
    """The first clause that is not on the list."""
    words = next((clause.words for clause in _clauses(text, photos) if not clause.meaning), None)
    return terms.OtherChange(other_change=words, quote=words) if words else None


@cache
def _phrases() -> list[tuple[str, re.Pattern[str]]]:
    table = tomllib.loads(Path(__file__).with_name("photo_phrases.toml").read_text(encoding="utf-8"))

    def pattern(phrase: str) -> re.Pattern[str]:
        source = phrase.translate(str.maketrans(_SYNTAX)).format(**_SLOTS)
        return re.compile(f"(?:{source})", re.IGNORECASE)

    return [(meaning, pattern(phrase)) for meaning, phrases in table.items() for phrase in phrases]


def _clauses(text: str, photos: Sequence[str]) -> Iterator[_Clause]:
    position = 0
    while True:
        between = _BETWEEN.match(text, position)
        position = between.end() if between else position
        rest = _ANY_CLAUSE.match(text, position)
        if not rest:
            return
        clause = _listed(text, position, photos) or _Clause(rest[0], None, {})
        position += len(clause.words)
        yield clause


def _listed(text: str, start: int, photos: Sequence[str]) -> _Clause | None:
    """The longest stretch from here, up to where a clause can end, that is a phrase of the list."""
    ahead = text[start : start + _LONGEST_CLAUSE]
    for end in reversed([match.start() for match in re.finditer(_CLAUSE_ENDS, ahead, re.IGNORECASE)][:_ENDS_TRIED]):
        for meaning, phrase in _phrases():
            match = phrase.fullmatch(ahead, 0, end)
            if match and end and (slots := _values(match, photos)) is not None:
                return _Clause(match[0], meaning, slots)
    return None


def _values(match: re.Match[str], photos: Sequence[str]) -> dict[str, str] | None:
    """None if a slot holds what is no colour, no shape or none of the photos."""
    values = {}
    for slot, words in match.groupdict().items():
        if words is None:
            continue
        value: str | None = words
        if slot in ("colour", "second"):
            value = colour_named(words)
        elif slot == "photo":
            value = _photo_named(words, photos)
        elif slot == "shape":
            try:
                shape_of(words)
            except ValueError:
                return None
        if value is None:
            return None
        values[slot] = value
    return values


def _photo_named(words: str, photos: Sequence[str]) -> str | None:
    for photo in photos:
        if words.lower() in (photo.lower(), PurePosixPath(photo).name.lower()):
            return photo
    for photo, (english, chinese) in zip(photos, _ORDINALS, strict=False):
        if words.lower().split()[:2] == ["the", english] or words == f"第{chinese}張":
            return photo
    return None


def _terms(clause: _Clause, present: Backdrop | None) -> list[PictureTerm] | None:
    """None for a change to a background that the picture does not have."""
    quote, slots = clause.words, clause.slots
    photo, direction = slots.get("photo"), _DIRECTIONS.get(slots.get("direction", "").lower())
    match clause.meaning:
        case "keep":
            return [terms.Subject(subject="keep", quote=quote)]
        case "keep_and_change":
            white = terms.Background(background="colour", colours=Backdrop().colours, quote=quote)
            return [terms.Subject(subject="keep", quote=quote), *([] if present else [white])]
        case "redraw":
            return [terms.Subject(subject="redraw", quote=quote)]
        case "new_picture" | "illustration":
            return [terms.NewPictures(new_pictures=1, quote=quote)]
        case "colour":
            return [terms.Background(background="colour", colours=[slots["colour"]], photo=photo, quote=quote)]
        case "gradient":
            colours = [slots["colour"], slots["second"]]
            return [terms.Background(background="gradient", colours=colours, direction=direction, quote=quote)]
        case "direction" | "darker" | "lighter":
            return _adjusted(clause, present, direction)
        case "transparent":
            return [terms.Background(background="transparent", quote=quote)]
        case "blurred":
            return [terms.Background(background="blur", quote=quote)]
        case "image":
            return [terms.Background(background="image", of=photo, quote=quote)]
        case "scene":
            return [terms.Background(background="scene", of=slots["scene"], quote=quote)]
        case "shadow" | "no_shadow":
            return [terms.Shadow(shadow=clause.meaning == "shadow", quote=quote)]
        case "blur" | "mosaic" | "cover" as how:
            box = [int(number) for number in slots["box"].split(",")] if "box" in slots else None
            return [terms.Hide(hide=slots.get("what", ""), how=how, box=box, quote=quote)]
        case "crop" | "pad" as fit:
            return [terms.Shape(shape=slots.get("shape", "1:1"), fit=fit, quote=quote)]
        case "label":
            return [terms.Label(label=slots["label"], quote=quote)]
    return []


def _adjusted(clause: _Clause, present: Backdrop | None, direction: Direction | None) -> list[PictureTerm] | None:
    if not present or present.kind not in (("gradient",) if direction else ("colour", "gradient")):
        return None
    colours = present.colours
    if not direction:
        colours = [shaded(colour, lighter=clause.meaning == "lighter") for colour in colours]
    direction = direction or present.direction
    return [terms.Background(background=present.kind, colours=colours, direction=direction, quote=clause.words)]
