"""The quote engine plans from the brief each time, so it knows nothing of an outline that a person has edited."""

from dataclasses import replace

from pressroom_agents.runtime.outline import Assignment, Draft, Outline


def onto_edited(assignment: Assignment, before: Outline, after: Outline) -> Outline:
    """The current outline, with what differs between the engine's outlines `before` and `after` the new notes."""
    assert assignment.plan
    was, now = ({draft.id: draft for draft in outline.sections if draft.id} for outline in (before, after))
    kept = [id for id in assignment.specs if id in now or id not in was]
    if [id for id in was if id in now] != [id for id in now if id in was]:
        kept = [*now, *(id for id in kept if id not in now)]
    drafts = [now[id] if id in now and now[id] != was.get(id) else Draft(assignment.specs[id], id) for id in kept]
    removed = {draft.spec.heading for draft in before.sections if not draft.id}
    added = [draft for draft in after.sections if not draft.id and draft.spec.heading not in removed]
    return replace(after, title=assignment.plan.title, sections=[*drafts, *added])


def as_edited(assignment: Assignment, refreshed: Outline) -> Outline:
    """The current outline, with the specs that the engine made from a corrected source."""
    assert assignment.plan
    now = {draft.id: draft.spec for draft in refreshed.sections}
    drafts = [
        Draft(now.get(id, spec).model_copy(update={"heading": spec.heading}), id)
        for id, spec in assignment.specs.items()
    ]
    return replace(refreshed, title=assignment.plan.title, sections=drafts)
