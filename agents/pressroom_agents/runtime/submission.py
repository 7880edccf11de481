"""Making a job of a brief, for the planner's queue and for the Python API."""

import time
from pathlib import Path

from blackboard.board import Board, Origin, Output, new_job_id
from pressroom_agents.runtime.carrying import carried
from pressroom_agents.runtime.settings import Settings
from specs.brief import Brief, Submission, digest
from specs.lights import BRIEF
from specs.state import Terms
from specs.transition import new_job

TITLE_CHARACTERS = 80
OPENING_CHARACTERS = 2000  # of a brief, in which its title is looked for


def first_line(request: str) -> str:
    lines = (line for line in request[:OPENING_CHARACTERS].splitlines() if line.strip("-# \t"))
    line = next(lines, "").lstrip("# \t").strip()
    return line if len(line) <= TITLE_CHARACTERS else line[: TITLE_CHARACTERS - 1] + "…"


def _wherever_run(model: str) -> str:
    """A hub's name, or a folder by a path that an agent started elsewhere can follow."""
    folder = Path(model).expanduser()
    return str(folder.resolve()) if folder.is_dir() else model


async def submit(
    board: Board,
    settings: Settings,
    submission: Submission,
    *,
    folder: str | None = None,
    origin: Origin | None = None,
    job: str | None = None,
) -> str | None:
    """`folder` is where `run` will write it; the same `run` finds its job again until it has."""
    origin = origin or Origin()
    while True:
        brief, guards = await carried(board, submission.brief)
        state = new_job(job or new_job_id(), _terms(settings, brief, folder))
        held = {file.sha for file in brief.files}
        output = Output(work={BRIEF: brief}, files=submission.files, held=held)
        if made := await board.create(state, output, Origin([*origin.guards, *guards], origin.writes)):
            return made
        # It starts again if only its shelf changed meanwhile.
        if origin.guards and await board.redis.commit(guards, []):
            return None


def _terms(settings: Settings, brief: Brief, folder: str | None) -> Terms:
    same_run = f"{settings.profile}\n{folder}\n{brief.model_dump_json()}"
    return Terms(
        engine=settings.engine,
        live_images=settings.live_images,
        cutout_model=settings.cutout_model and _wherever_run(settings.cutout_model),
        profile=settings.profile,
        title=first_line(brief.request),
        created=time.time(),
        hold=brief.hold,
        folder=folder,
        fingerprint=None if folder is None else digest(same_run.encode()),
        shelf=brief.shelf,
    )
