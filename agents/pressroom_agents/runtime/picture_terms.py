"""What a brief, a note or a rule can ask of a picture, and what each such term changes.

A model gives these as prompts/pictures.md explains them; with no model, quote/photo_request.py does. Terms are told
apart by their fields, so each has one that no other has. A `photo` of None means every photo.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from pressroom_agents.language.quotations import Wording
from pressroom_agents.sources.shapes import shape_of
from specs import limits
from specs.names import Engine
from specs.picture import Backdrop, Corner, Direction, Hidden, Treatment


class _Term(BaseModel):
    model_config = ConfigDict(extra="forbid")

    quote: str


class Subject(_Term):
    subject: Literal["keep", "redraw"]


class NewPictures(_Term):
    new_pictures: int | None


class OtherChange(_Term):
    """Something that no route does."""

    other_change: str


class Background(_Term):
    background: Literal["colour", "gradient", "transparent", "blur", "image", "scene", "original"]
    colours: list[Annotated[str, Field(pattern="^#[0-9a-fA-F]{6}$")]] = []
    direction: Direction | None = None
    of: str | None = None  # the scene, or the image's name
    photo: str | None = None


class Shadow(_Term):
    shadow: bool
    photo: str | None = None


class Hide(_Term):
    hide: str
    how: Literal["blur", "mosaic", "cover", "show"] = "blur"
    box: list[int] | None = None
    photo: str | None = None


class Shape(_Term):
    shape: str | None
    fit: Literal["crop", "pad"] = "crop"
    photo: str | None = None


class Label(_Term):
    label: str
    corner: Corner | None = None
    photo: str | None = None


Change = Background | Shadow | Hide | Shape | Label
PictureTerm = Subject | NewPictures | OtherChange | Change


def check_terms(terms: Iterable[PictureTerm], text: str, photos: Sequence[str], labels_from: str = "") -> None:
    """Raises ValueError, for the model to read, unless each term rests on the words of `text`."""
    wording = Wording(text, "request")
    for term in terms:
        wording.find(term.quote)
        if isinstance(term, Change) and term.photo and photos and term.photo not in photos:
            raise ValueError(f"No photo is named “{term.photo}”. They are: {', '.join(photos)}.")
        match term:
            case Background(background="colour") if len(term.colours) != 1:
                raise ValueError("A plain background has exactly one of `colours`.")
            case Background(background="gradient") if len(term.colours) < 2:
                raise ValueError("A gradient has two or more `colours`.")
            case Background(background="scene") if not term.of:
                raise ValueError("Describe the scene in `of`.")
            case Background(background="image") if term.of and term.of not in photos:
                raise ValueError(f"No photo is named “{term.of}”. For the `background` option, `of` is null.")
            case Hide(box=list(box)) if len(box) != 4:
                raise ValueError("A `box` is [x, y, width, height].")
            case Hide(box=None) if not term.hide.strip():
                raise ValueError("Say in `hide` what is to be hidden.")
            case Shape(shape=str(shape)):
                shape_of(shape)
            case Label() if len(term.label) > limits.LABEL_CHARACTERS:
                raise ValueError(f"A label has at most {limits.LABEL_CHARACTERS} characters.")
            case Label() if not _is_copied(term.label, f"{text}\n{labels_from}"):
                raise ValueError(f"The label “{term.label}” is not the author's. Copy its words exactly, a line each.")


def _is_copied(label: str, text: str) -> bool:
    """Signs count here, and so do neighbouring digits: 6.28 is not 62.8, and 45 is not 450."""
    for line in label.splitlines():
        spaced = r"\s*".join(re.escape(character) for character in line if not character.isspace())
        if not re.search(rf"(?!(?<=\d)\d)(?!(?<=\d[.,])\d){spaced}(?!(?<=\d)[.,]?\d)", text, re.IGNORECASE):
            return False
    return True


def said_in(terms: Iterable[PictureTerm], texts: Iterable[str]) -> list[PictureTerm]:
    """Those that quote one of these texts."""
    wordings = [Wording(text) for text in texts]
    return [term for term in terms if any(_holds(wording, term.quote) for wording in wordings)]


def _holds(wording: Wording, quote: str) -> bool:
    try:
        wording.find(quote)
    except ValueError:
        return False
    return True


def refusal(term: OtherChange, engine: Engine) -> str:
    if engine == "model":
        return (
            f"“{term.other_change}” cannot be done to a photo. Pressroom can give it a new background, crop or pad it, "
            "hide a part, print words that you give on it, or have its subject redrawn."
        )
    return (
        f"With no model, “{term.quote}” cannot be read. These can: “on light grey, with a shadow”, “crop to 1:1”, "
        '“blur [x, y, width, height]” and “label "TEXT"”. '
        "Use the front matter `background`, `crop`, `blur` or `label`, or set PRESSROOM_MODEL."
    )


def changed(treatment: Treatment, terms: Iterable[PictureTerm], photo: str | None) -> Treatment:
    """After those of the terms that are about this photo, or about all."""
    for term in terms:
        if isinstance(term, Change) and term.photo in (None, photo):
            treatment = _after(treatment, term)
    return treatment


def _after(treatment: Treatment, term: Change) -> Treatment:
    backdrop, edits = treatment.backdrop, treatment.edits
    match term:
        case Background():
            backdrop = _backdrop(term, shadow=bool(backdrop and backdrop.shadow))
        case Shadow() if backdrop or term.shadow:
            backdrop = (backdrop or Backdrop()).model_copy(update={"shadow": term.shadow})
        case Hide():
            edits = edits.model_copy(update={"hidden": _hidden(edits.hidden, term)})
        case Shape():
            edits = edits.model_copy(update={"shape": shape_of(term.shape) if term.shape else None, "fit": term.fit})
        case Label():
            edits = edits.model_copy(update={"label": term.label.strip(), "corner": term.corner or edits.corner})
    return Treatment(backdrop=backdrop, edits=edits)


def _backdrop(term: Background, *, shadow: bool) -> Backdrop | None:
    if term.background == "original":
        return None
    return Backdrop(
        kind=term.background,
        colours=[colour.lower() for colour in term.colours] or Backdrop().colours,
        direction=term.direction or "vertical",
        scene=term.of if term.background == "scene" and term.of else "",
        shadow=shadow,
    )


def _hidden(before: list[Hidden], term: Hide) -> list[Hidden]:
    """A term about something already hidden changes how, and has it looked for again."""
    asked = Hidden.model_validate({"boxes": [term.box]} if term.box else {"what": term.hide.strip()})
    same = [each for each in before if each.what == asked.what and (asked.what or each.boxes == asked.boxes)]
    rest = [each for each in before if each not in same]
    if term.how == "show":
        return rest
    return [*rest, next(iter(same), asked).model_copy(update={"how": term.how, "found": None})]
