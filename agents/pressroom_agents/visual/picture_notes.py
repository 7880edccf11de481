"""What is to be done to one picture now: its spec's treatment, after every note that has been sent to it."""

from dataclasses import dataclass

from pressroom_agents.quote.photo_request import read_notes
from pressroom_agents.runtime import picture_terms as terms
from pressroom_agents.runtime.photos import by_people
from pressroom_agents.runtime.picture_notes import name_of, pictures_beside, read_by_model
from pressroom_agents.runtime.picture_terms import PictureTerm
from pressroom_agents.runtime.work import Work
from specs.errors import NoteRefused
from specs.figure import Figure
from specs.picture import Treatment
from specs.section import PictureSpec

_NEEDS_NO_PAINTING = (terms.Hide, terms.Shape, terms.Label, terms.Shadow)


@dataclass(frozen=True)
class Redo:
    treatment: Treatment
    painted: str | None  # the hash of an earlier painting that still serves
    hints: list[str]  # for the vision model, where something has to be looked for again


async def redo_of(work: Work, spec: PictureSpec) -> Redo:
    name, pictures = name_of(spec), await pictures_beside(work, spec)
    notes = by_people(work.notes)
    found: list[PictureTerm] = []
    if notes and work.engine == "model":
        found = await read_by_model(work, (await work.plan()).contract.request, notes, pictures)
    elif notes:
        found = read_notes(notes, pictures, beside_text=False, photo=name)
    open_notes = work.state.slot(work.light).open_notes
    # Only the newest note is refused, so a person can get past a refusal by sending another.
    newest = by_people(open_notes)[-1:]
    asked = terms.said_in(found, newest)
    if newest and not spec.is_painted:
        _refuse_what_the_route_cannot(work, spec, newest[0], asked)

    # The route is fixed: a background is neither given to a picture that has none, nor taken from one that has.
    treatment = terms.changed(spec.ordered, found, name)
    if spec.route != "composite" or not treatment.backdrop:
        treatment = treatment.model_copy(update={"backdrop": spec.ordered.backdrop})
    previous = await work.figure(work.light) if work.has(work.light) else None
    rejected = any(note.author != "person" for note in open_notes)
    only_edits = bool(asked) and all(isinstance(term, _NEEDS_NO_PAINTING) for term in asked)
    painted = previous.painted if previous and only_edits and not rejected else None
    if rejected or any(isinstance(term, terms.Hide) and not term.box for term in asked):
        return Redo(treatment.as_asked, painted, [note.text for note in open_notes])
    if previous and open_notes and (painted or not spec.is_painted):
        treatment = _with_earlier_places(treatment, previous)
    return Redo(treatment, painted, [])


def _refuse_what_the_route_cannot(work: Work, spec: PictureSpec, note: str, asked: list[PictureTerm]) -> None:
    for term in asked:
        if isinstance(term, terms.OtherChange):
            raise NoteRefused(terms.refusal(term, work.engine), "route")
    if any(_needs_another_route(term, spec) for term in asked):
        raise NoteRefused(
            f"This picture's route cannot follow “{note}”. Send the note to the planner, who chooses the route.",
            "route",
        )
    if not any(isinstance(term, terms.Change) for term in asked):
        raise NoteRefused(f"“{note}” asks for no background, crop, hidden part or label. Name the change.", "route")


def _needs_another_route(term: PictureTerm, spec: PictureSpec) -> bool:
    backdrop = spec.ordered.backdrop
    match term:
        case terms.Background(photo=str(photo)) | terms.Shadow(photo=str(photo)) if photo != name_of(spec):
            return False
        case terms.Subject(subject="redraw") | terms.NewPictures():
            return True
        case terms.Background(background="original"):
            return bool(backdrop)
        case terms.Background(background="scene"):
            return not backdrop or backdrop.kind != "scene"  # nobody has agreed to pay for one
        case terms.Background(background="image"):
            return not backdrop or not spec.background
        case terms.Background() | terms.Shadow(shadow=True):
            return not backdrop
    return False


def _with_earlier_places(treatment: Treatment, previous: Figure) -> Treatment:
    """A note about something else must not lose a place that a review had corrected."""
    earlier = (previous.treatment or Treatment()).edits
    found = {hidden.what: hidden.found for hidden in earlier.hidden}
    hidden = [each.model_copy(update={"found": found.get(each.what, each.found)}) for each in treatment.edits.hidden]
    edits = treatment.edits.model_copy(update={"hidden": hidden, "focus": earlier.focus or treatment.edits.focus})
    return treatment.model_copy(update={"edits": edits})
