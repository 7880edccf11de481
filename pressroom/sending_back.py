"""Which lights a person's rework means, and whether the job's engine can follow its note."""

from blackboard.view import JobView
from specs import limits
from specs.errors import BadInput, Blocked, NotFound
from specs.lights import PLAN, figure_index, kind_of, role_of, section_of, spec_light, text_light
from specs.names import Role
from specs.state import JobState


def lights_for(state: JobState, section: str | None, to: Role | None) -> tuple[str, ...]:
    """`section` is an id such as s2; s2.1 and s2.2 name one of its figures."""
    if section is None:
        if to not in (None, "planner"):
            raise BadInput(f"Name the section to send back to the {to}: {', '.join(state.order)}.")
        return (PLAN,)
    name, _, number = section.partition(".")
    if name not in state.order:
        known = f"Its sections are {', '.join(state.order)}." if state.order else "It has no plan yet."
        raise NotFound(f"Job {state.id} has no section {section!r}. {known}")
    has_text = text_light(name) in state.lights
    match to or ("writer" if has_text and not number else "visual"):
        case "planner":
            return (spec_light(name),)
        case "writer" if has_text:
            return (text_light(name),)
        case "visual":
            figures = [light for light in state.figures_of(name) if number in ("", str(figure_index(light) + 1))]
            if figures:
                return tuple(figures)
            raise NotFound(f"Job {state.id} has no figure in {section}. To add one, send the section to the planner.")
        case "writer":
            raise NotFound(f"Section {name} of job {state.id} has no text. Send it to the visual agent or the planner.")
    raise BadInput("Work goes back to the writer, the visual agent or the planner.")


def needs_reading(state: JobState, section: str | None, to: Role | None) -> bool:
    """Whether the planner's model is to say whom a note is for, and what it changes in the contract."""
    if state.terms.engine != "model" or state.lights[PLAN] not in ("done", "waiting"):
        return False
    return section is None or (to is None and text_light(section) in state.lights)


def checked_note(note: str) -> str:
    if not note.strip():
        raise BadInput("The note is empty. Say what should change.")
    if len(note) > limits.NOTE_CHARACTERS:
        raise BadInput(f"The note has {len(note):,} characters. Shorten it to {limits.NOTE_CHARACTERS:,}.")
    return note.strip()


async def refuse_unfollowable(view: JobView, lights: tuple[str, ...], note: str) -> None:
    """Before anything changes, so that the job stays as it was."""
    if view.state.terms.engine == "model":
        return
    from pressroom_agents.quote.figures import understands
    from pressroom_agents.quote.instruction import understand

    for light in lights:
        if await _is_about_pictures(view, light):
            await _refuse_unlisted(view, note)
        elif kind_of(light) != "figure":
            actions = {instruction.action for instruction in understand(note, role_of(light))}
            if light != PLAN and actions & {"add", "move", "remove"}:
                raise BadInput("That note changes the outline. Send it with no section named.")
        elif not understands(note):
            raise Blocked(
                f"With no model, the visual agent cannot follow that note on {light}. It can change a chart's type, "
                "range or series. For more, set PRESSROOM_MODEL and run the brief again."
            )


async def _is_about_pictures(view: JobView, light: str) -> bool:
    if kind_of(light) == "figure":
        return (await view.spec(section_of(light))).figures[figure_index(light)].kind == "picture"
    return view.has(PLAN) and (await view.plan()).contract.kind == "image"


async def _refuse_unlisted(view: JobView, note: str) -> None:
    from pressroom_agents.quote.photo_request import unlisted
    from pressroom_agents.runtime.picture_terms import refusal

    if clause := unlisted(note, [photo.name for photo in (await view.brief()).images]):
        raise Blocked(refusal(clause, "quote"))
