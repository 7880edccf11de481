"""What the prompts for charts and diagrams share."""

from typing import Any

from pressroom_agents.runtime.work import Work
from specs.errors import NoteRefused
from specs.verdict import Problem

_TOLD = 3  # faults at a time


async def task_of(work: Work, goal: str) -> dict[str, Any]:
    """The variables of figure_task.md, and the figure that the notes are about."""
    plan, spec = await work.plan(), await work.spec(work.section)
    return {
        "language": plan.contract.language,
        "audience": plan.contract.audience,
        "title": plan.title,
        "heading": spec.heading or plan.title,
        "section_goal": spec.goal,
        "goal": goal,
        "rules": await work.rules(),
        "notes": [note.text for note in work.notes],
        "may_refuse": _has_new_note(work),
        "previous": await work.figure(work.light) if work.notes and work.has(work.light) else None,
    }


def _has_new_note(work: Work) -> bool:
    return any(note.author == "person" and not note.answered for note in work.notes)


def ask_again(faults: list[Problem]) -> None:
    if faults:
        raise ValueError(" ".join(fault.note for fault in faults[:_TOLD]))


def refuse(why: str) -> NoteRefused:
    return NoteRefused(f"The note on the figure cannot be followed. {why}")


def one_line(text: str) -> str:
    return " ".join(text.split())
