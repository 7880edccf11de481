"""A picture order, as terms change it: the brief's, and later those of a person's notes to the planner."""

from collections.abc import Sequence

from pressroom_agents.quote.photo_request import read_notes
from pressroom_agents.runtime.photos import by_people, may_paint
from pressroom_agents.runtime.picture_notes import GENERATED, read_by_model
from pressroom_agents.runtime.picture_terms import (
    Background,
    Change,
    NewPictures,
    OtherChange,
    PictureTerm,
    Subject,
    changed,
    refusal,
    said_in,
)
from pressroom_agents.runtime.work import Work
from specs import limits
from specs.brief import Brief
from specs.contract import Contract
from specs.errors import Blocked
from specs.lights import PLAN
from specs.picture import PictureOrder, Treatment


def photo_names(brief: Brief) -> list[str]:
    return [photo.name for photo in brief.photos]


def treatments(order: PictureOrder, brief: Brief) -> dict[str, Treatment]:
    return {name: order.treatment_of(name) for name in photo_names(brief) or [GENERATED]}


def amended(order: PictureOrder, terms: Sequence[PictureTerm], brief: Brief) -> PictureOrder:
    """Its strictness is never touched."""
    rest = changed(order.treatment_of(None), terms, None)
    singled_out = [term.photo for term in terms if isinstance(term, Change) and term.photo]
    own = {name: changed(order.treatment_of(name), terms, name) for name in [*order.own, *singled_out]}
    behind = [term.of for term in terms if isinstance(term, Background) and term.background == "image" and term.of]
    subject = [term.subject for term in terms if isinstance(term, Subject)]
    task = order.task
    if subject[-1:] == ["redraw"] and task != "create":
        task = "redraw"
    elif task in ("place", "background") or (task == "redraw" and subject):
        task = "background" if any(treatment.backdrop for treatment in [rest, *own.values()]) else "place"
    update = {"task": task, "backdrop": rest.backdrop, "edits": rest.edits, "own": own}
    return order.model_copy(update=update | {"background": behind[-1] if behind else order.background})


def notes_of(work: Work) -> list[str]:
    """What people have asked of the plan, and of the section in hand."""
    of_plan = work.state.slot(PLAN).standing_notes if work.light != PLAN else []
    return by_people([*of_plan, *work.notes])


async def after_notes(work: Work, brief: Brief, contract: Contract) -> PictureOrder | None:
    notes = notes_of(work)
    if not notes or not (contract.picture or brief.source_photos or may_paint(work)):
        return contract.picture
    order = contract.picture or PictureOrder()
    if work.engine == "model":
        terms = await read_by_model(work, brief.request, notes, treatments(order, brief))
    else:
        terms = read_notes(notes, treatments(order, brief), beside_text=contract.kind != "image")
    # Only the newest note is refused, so a person can get past a refusal by sending another.
    newest = said_in(terms, by_people(work.state.slot(work.light).open_notes)[-1:])
    other = next((term for term in newest if isinstance(term, OtherChange)), None)
    if other and order.task not in ("redraw", "create"):
        raise Blocked(refusal(other, work.engine), "route")
    if order.strict:
        terms = [term for term in terms if not isinstance(term, Subject) or term in newest]
    order = amended(order, terms, brief)
    for term in terms:
        if isinstance(term, NewPictures):
            added = max(term.new_pictures or 1, 1)
            count = min(added + order.count, limits.IMAGES) if order.new_picture else min(added, limits.IMAGES)
            order = order.model_copy(update={"new_picture": term.quote, "count": count})
    return order
