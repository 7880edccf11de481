"""The few moves that every event is made of. Each changes, in place, the copy that `transition.step` made."""

from dataclasses import replace
from typing import Any

from specs.events import Shape
from specs.lights import PLAN, Status, figure_light, kind_of, section_of, spec_light, text_light
from specs.state import JobState, Note


def amend(state: JobState, light: str, **changes: Any) -> None:
    state.slots[light] = replace(state.slot(light), **changes)


def show(state: JobState, light: str, status: Status) -> None:
    """Setting a light voids its lease, which is all that keeps late work out."""
    state.lights[light] = status
    state.leases.pop(light, None)
    state.expired -= {light}


def hand_back(state: JobState, light: str) -> None:
    slot = state.slot(light)
    show(state, light, "rework" if slot.open_notes or (light == PLAN and slot.revision) else "pending")


def make_due(state: JobState, light: str) -> None:
    amend(state, light, attempts=0, stop=None)
    hand_back(state, light)


def void_all(state: JobState) -> None:
    for light in [light for light, status in state.lights.items() if status == "working"]:
        make_due(state, light)


def void_early_frames(state: JobState) -> None:
    """A frame that is being written from a body that is now being redone would describe the old one."""
    for light in [light for light in state.leases if state.slot(light).frame]:
        if any(state.lights[body] != "done" for body in state.body()):
            make_due(state, light)


def remove(state: JobState, light: str) -> None:
    del state.lights[light]
    state.leases.pop(light, None)


def redraw_from_text(state: JobState, section: str) -> None:
    for light in state.figures_of(section):
        if state.slot(light).from_text:
            amend(state, light, by_hand=False)
            make_due(state, light)


def finish(state: JobState, light: str) -> None:
    """A new revision, even of the same bytes, so that no review takes rejected work for work it has passed."""
    slot = state.slot(light)
    answered = tuple(replace(note, answered=True) for note in slot.notes)
    amend(state, light, revision=slot.revision + 1, attempts=0, stop=None, notes=answered)
    show(state, light, "done")
    if kind_of(light) == "text":
        redraw_from_text(state, section_of(light))


def send_back(state: JobState, light: str, note: Note | None) -> None:
    if note:
        amend(state, light, notes=(*state.slot(light).notes, note))
    make_due(state, light)
    if kind_of(light) == "text":
        redraw_from_text(state, section_of(light))
    elif light == PLAN:
        for spec in map(spec_light, state.order):
            if state.lights[spec] == "working":
                make_due(state, spec)
                show(state, spec, "rework")


def reshape(state: JobState, section: str, shape: Shape) -> None:
    """Give a section the lights of its new spec, due unless their work still stands."""
    wanted = {text_light(section): False} if shape.text else {}
    wanted |= {figure_light(section, n): from_text for n, from_text in enumerate(shape.figures)}
    for light in state.lights_of(section):
        if light not in wanted and kind_of(light) != "spec":
            remove(state, light)
    for light, from_text in wanted.items():
        # Work in progress was begun on the old spec, so only finished work can be kept.
        kept = state.lights.get(light) == "done" and (light in shape.keep or state.slot(light).by_hand)
        amend(state, light, from_text=from_text, frame=shape.frame and kind_of(light) == "text")
        if not kept:
            amend(state, light, waits=0, by_hand=False)
            send_back(state, light, None)
        elif state.slot(light).by_hand:
            amend(state, light, passed=0)  # it stays, but must be checked against the new facts
    if shape.text and state.lights[text_light(section)] != "done":
        redraw_from_text(state, section)


def reorder(state: JobState, order: tuple[str, ...]) -> None:
    for section in set(state.order) - set(order):
        for light in state.lights_of(section):
            remove(state, light)
    state.order = order
