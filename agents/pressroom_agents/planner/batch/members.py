"""Making the jobs of a batch. Whoever takes this over makes only those that are not there yet."""

import re
import time
from dataclasses import replace
from pathlib import PurePosixPath

from blackboard import keys
from blackboard.board import Origin, Output
from pressroom_agents.runtime.work import Result, Work
from pressroom_agents.sources import formats
from specs import limits
from specs.batch import BatchRow
from specs.brief import Brief, File
from specs.events import Commit
from specs.lights import BRIEF, ROWS, member_light
from specs.section import SectionSpec
from specs.transition import new_job

_LIST_MARK = re.compile(r"[,;\n、，；]")


async def make_members(work: Work) -> Result:
    brief, rows, terms = await work.brief(), (await work.plan()).rows, work.state.terms
    has_photos = any(_photos_named(row) for row in rows)
    # A batch that is cancelled or deleted meanwhile loses this lease, and then gains no more jobs.
    still_mine = Origin([(("HGET", keys.job(work.job, "leases"), ROWS), work.token)])
    async with work.step("contract") as step:
        for row in rows:
            if member_light(row.job) not in work.state.lights:
                continue  # a person has deleted it
            own = member_brief(brief, row, has_photos)
            title = f"{row.label}: {terms.title}"
            own_terms = replace(terms, title=title, created=time.time(), hold=False, fingerprint=None, batch=work.job)
            output = Output("planner", {BRIEF: own}, held={file.sha for file in own.files})
            await work.board.create(new_job(row.job, own_terms), output, still_mine)
        step.decision = f"{len(rows)} jobs"
    return Result(Commit(ROWS, work.token))


def member_brief(brief: Brief, row: BatchRow, has_photos: bool) -> Brief:
    """Where a column names photos, a job has those of its own row and no others."""
    changes: dict[str, object] = {"row": row, "each": None, "hold": False, "notices": []}
    if has_photos:
        found = {name: _photo(name, brief.photos) for name in _photos_named(row)}
        images = list(dict.fromkeys(filter(None, found.values())))
        changes |= {"images": images, "source_photos": [], "masks": _masks(brief, images)}
        changes["blur"] = {image.name: brief.blur[image.name] for image in images if image.name in brief.blur}
        if missing := [name for name, photo in found.items() if not photo]:
            changes["refused"] = f"The row names the photo “{missing[0]}”, which is not one of the batch's files."
        elif len(images) > limits.IMAGES:
            changes["refused"] = f"The row names {len(images)} photos. Give it at most {limits.IMAGES}."
    elif len(brief.images) > limits.IMAGES:
        changes["refused"] = f"No column names photos, and the brief has over {limits.IMAGES}. Name each row's own."
    return brief.model_copy(update=changes)


def with_row(spec: SectionSpec, row: BatchRow) -> SectionSpec:
    """Whatever else the plan chose, a writer has the row itself, and has it first."""
    others = [fact for fact in spec.facts if fact.id != row.fact.id]
    return spec.model_copy(update={"facts": [row.fact, *others]}) if spec.words else spec


def _photos_named(row: BatchRow) -> list[str]:
    names = [name.strip() for cell in row.fact.cells for name in _LIST_MARK.split(cell.text)]
    return [name for name in names if not formats.is_url(name) and formats.is_image(name)]


def _photo(name: str, photos: list[File]) -> File | None:
    """A table and a folder seldom start their paths at the same place, so the longest shared ending decides."""
    wanted = PurePosixPath(name.replace("\\", "/").casefold()).parts
    for start in range(len(wanted)):
        ending = wanted[start:]
        alike = {photo for photo in photos if PurePosixPath(photo.name.casefold()).parts[-len(ending) :] == ending}
        if alike:
            return alike.pop() if len(alike) == 1 else None
    return None


def _masks(brief: Brief, images: list[File]) -> list[File]:
    if len(brief.masks) <= 1:
        return brief.masks if images else []
    masks = dict(zip(brief.images, brief.masks, strict=True))
    return [masks[image] for image in images] if all(image in masks for image in images) else []
