"""The part of the contract that is about pictures: a brief's terms, and then its front matter, which wins."""

from collections.abc import Sequence

from pressroom_agents.language.quotations import Wording
from pressroom_agents.planner.picture_order import amended, photo_names
from pressroom_agents.quote.photo_request import read_request, unlisted
from pressroom_agents.runtime import picture_terms
from pressroom_agents.runtime.picture_terms import NewPictures, OtherChange, PictureTerm, Subject
from specs import limits
from specs.brief import Brief
from specs.errors import Blocked
from specs.names import Engine, Kind
from specs.picture import Backdrop, Hidden, PictureOrder, Treatment

__all__ = ["PictureTerm", "asks_for_pictures", "check", "order", "terms_without_model"]

NO_REDRAWING = "redraw: false"


def check(terms: Sequence[object], brief: Brief) -> None:
    """Raises ValueError, to have the model asked again."""
    picture_terms.check_terms(_about_pictures(terms), brief.request, photo_names(brief), brief.label or "")


def asks_for_pictures(brief: Brief) -> bool:
    """With no model: whether the request does nothing but have pictures made or changed."""
    if unlisted(brief.request, photo_names(brief)):
        return False
    return bool(brief.images or (not brief.sources and read_request(brief.request, [])))


def terms_without_model(brief: Brief, kind: Kind) -> list[PictureTerm]:
    has_text = kind in ("sales", "mixed") or (kind != "image" and bool(brief.sources or brief.urls))
    terms = read_request(brief.request, photo_names(brief), beside_text=has_text)
    if brief.images or kind == "image":
        return terms
    return [term for term in terms if isinstance(term, NewPictures)]


def order(brief: Brief, kind: Kind, terms: Sequence[object], engine: Engine = "model") -> PictureOrder | None:
    """Only this brief is read here, so no rule or earlier job can make it strict, or have its subject redrawn."""
    asked = _about_pictures(terms)
    if not brief.images and kind not in ("image", "mixed"):
        asked = [term for term in asked if not isinstance(term, OtherChange)]  # the editor answers for these
    if not asked and not brief.images and kind != "image":
        return None
    wording = Wording(brief.request)
    has_photos = bool(photo_names(brief))
    other = next((term for term in asked if isinstance(term, OtherChange)), None)
    if other and (has_photos or engine == "quote"):
        raise Blocked(picture_terms.refusal(other, engine), "contract")

    made = amended(PictureOrder(strict=_strictness(brief, asked, wording)), asked, brief)
    made = _with_options(made, brief)
    if new := next((term for term in asked if isinstance(term, NewPictures)), None):
        count = min(max(new.new_pictures or 0, 0), limits.IMAGES)
        made = made.model_copy(update={"new_picture": wording.sentence(new.quote), "count": count})
    elif not asked and not has_photos:
        made = made.model_copy(update={"new_picture": brief.request})
    if made.new_picture and not brief.images:
        return made.model_copy(update={"task": "create"})
    return made


def _about_pictures(terms: Sequence[object]) -> list[PictureTerm]:
    return [term for term in terms if isinstance(term, PictureTerm)]


def _strictness(brief: Brief, terms: Sequence[PictureTerm], wording: Wording) -> str | None:
    if brief.redraw is not None:
        return None if brief.redraw else NO_REDRAWING
    said = {term.subject: term.quote for term in terms if isinstance(term, Subject)}
    if "keep" not in said:
        return None
    if "redraw" in said:
        raise Blocked(
            f"The brief both rules out redrawing (“{said['keep']}”) and calls for it (“{said['redraw']}”). "
            "Which is meant? Keep one of the two and submit it again.",
            "contract",
        )
    return wording.sentence(said["keep"])


def _with_options(made: PictureOrder, brief: Brief) -> PictureOrder:
    rest = _optioned(made.treatment_of(None), brief, None)
    own = {name: _optioned(made.treatment_of(name), brief, name) for name in [*made.own, *brief.blur]}
    task = "background" if rest.backdrop and made.task == "place" else made.task
    background = brief.background.name if brief.background else made.background
    return made.model_copy(
        update={"task": task, "backdrop": rest.backdrop, "edits": rest.edits, "own": own, "background": background}
    )


def _optioned(treatment: Treatment, brief: Brief, photo: str | None) -> Treatment:
    backdrop, edits = treatment.backdrop, treatment.edits
    if brief.background:
        backdrop = Backdrop(kind="image", shadow=bool(backdrop and backdrop.shadow))
    if brief.crop:
        edits = edits.model_copy(update={"shape": brief.crop, "fit": "crop"})
    if brief.label:
        edits = edits.model_copy(update={"label": brief.label})
    if boxes := brief.blur.get(photo or ""):
        # The option says where the things that the request names are.
        named = [hidden.model_copy(update={"boxes": boxes}) for hidden in edits.hidden if not hidden.boxes]
        placed = [hidden for hidden in edits.hidden if hidden.boxes]
        edits = edits.model_copy(update={"hidden": [*placed, *(named or [Hidden(boxes=boxes)])]})
    return Treatment(backdrop=backdrop, edits=edits)
