"""A job's outline, as a person reads, edits and approves it. From then on it changes only when a person asks."""

from collections.abc import Collection, Sequence

from pydantic import ConfigDict

from blackboard.board import Output
from blackboard.view import JobView
from pressroom.part import Part, seen
from specs import events, limits
from specs.errors import BadInput, NotFound
from specs.lights import BRIEF, PLAN, spec_light
from specs.record import Record
from specs.section import Entry, SectionSpec


class OutlineSection(Record):
    model_config = ConfigDict(coerce_numbers_to_str=True, extra="forbid", str_strip_whitespace=True)

    id: str | None = None  # None for a new section
    heading: str
    goal: str | None = None  # None leaves it as it is
    words: int | None = None
    revision: int | None = None  # of its spec; changing the section is refused if that has moved on


class Outline(Record):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)

    title: str
    sections: list[OutlineSection]
    removed: list[OutlineSection] = []  # move one to `sections` to have it back, with its text and figures
    revision: int | None = None  # of the plan; an edit is refused if the plan has moved on


class Outlines(Part):
    async def outline(self, job: str) -> Outline:
        view = await self._planned(job)
        plan, specs = await view.plan(), await view.specs()
        return Outline(
            title=plan.title,
            sections=[_item(view, section, spec) for section, spec in specs.items()],
            removed=[_item(view, section, spec) for section, spec in (await view.removed()).items()],
            revision=view.state.slot(PLAN).revision,
        )

    async def edit_outline(self, job: str, outline: Outline, *, discard: bool = False) -> int:
        """Reorders, adds, removes or changes sections, and returns the outline's new revision.

        The planner finds facts for the sections that are new or changed.
        """
        view = await self._planned(job)
        state, plan, removed = view.state, await view.plan(), await view.removed()
        specs = await view.specs() | removed
        _check(outline, specs, job)
        fresh = iter(state.new_section_ids(len(outline.sections)))
        placed = {item.id or next(fresh): item for item in outline.sections}
        blank = SectionSpec(heading="", goal="", words=plan.contract.words // len(placed))
        wanted = {section: _changed(specs.get(section, blank), item) for section, item in placed.items()}
        changed = {section: spec for section, spec in wanted.items() if spec != specs.get(section)}
        renamed = [section for section, spec in changed.items() if _only_renames(specs.get(section), spec)]

        read = {PLAN: outline.revision or state.slot(PLAN).revision}
        for section in changed:
            read[spec_light(section)] = placed[section].revision or state.slot(spec_light(section)).revision
        event = events.EditOutline(
            tuple(placed),
            edited=tuple(section for section in changed if section not in renamed),
            renamed=tuple(renamed),
            refreshed=tuple([section for section in placed if section in removed and await _is_dated(view, section)]),
            title=outline.title if outline.title != plan.title else "",
            seen=read,
            discard=discard,
        )
        # What a person has just decided takes the place of the outline in their brief.
        contract = plan.contract.model_copy(update={"headings": [], "section_count": None})
        entries = [Entry(id=section, heading=item.heading) for section, item in placed.items()]
        decided = {"title": outline.title, "outline": entries, "contract": contract, "by_hand": True}
        work = {PLAN: plan.model_copy(update=decided), **{spec_light(id): spec for id, spec in changed.items()}}
        await self.request(state, event, Output(work=work))
        return read[PLAN] + 1

    async def approve(self, job: str, revision: int | None = None) -> None:
        """Lets a job that was held after planning go on. `revision` is that of the outline which the person read."""
        await self.request(await self.board.state(job), events.Approve(seen=seen(PLAN, revision)))

    async def _planned(self, job: str) -> JobView:
        view = await self.view(job)
        if not view.has(PLAN):
            raise NotFound(f"Job {job} has no plan yet.")
        return view


def _item(view: JobView, section: str, spec: SectionSpec) -> OutlineSection:
    revision = view.state.slot(spec_light(section)).revision
    return OutlineSection(id=section, heading=spec.heading, goal=spec.goal, words=spec.words, revision=revision)


def _changed(spec: SectionSpec, item: OutlineSection) -> SectionSpec:
    if item.goal == "" and spec.goal:
        raise BadInput(f"The section “{item.heading}” needs a goal. Say what it should tell the reader.")
    return spec.model_copy(update=item.model_dump(include={"heading", "goal", "words"}, exclude_none=True))


def _only_renames(old: SectionSpec | None, new: SectionSpec) -> bool:
    return old is not None and (old.goal, old.words) == (new.goal, new.words)


async def _is_dated(view: JobView, section: str) -> bool:
    """The brief or its sources have changed since the section's facts were chosen."""
    brief, spec = await view.revisions(BRIEF), await view.revisions(spec_light(section))
    return brief[-1].at > spec[-1].at


def _check(outline: Outline, known: Collection[str], job: str) -> None:
    items: Sequence[OutlineSection] = outline.sections
    ids = [item.id for item in items if item.id]
    if not outline.title:
        raise BadInput("The title is empty. Give the article one.")
    if not 1 <= len(items) <= limits.SECTIONS:
        raise BadInput(f"An outline has 1 to {limits.SECTIONS} sections; this one has {len(items)}.")
    if unknown := [id for id in ids if id not in known or ids.count(id) > 1]:
        raise BadInput(
            f"Section {unknown[0]} is named twice, or is not in job {job}. Leave out the id of a new section."
        )
    if any(not item.id and not item.heading for item in items):
        raise BadInput("A new section needs a heading.")
    lengths = [item.words or 0 for item in items]
    if min(lengths) < 0 or sum(lengths) > limits.WORDS:
        raise BadInput(f"Lengths cannot be negative, nor add up to more than {limits.WORDS:,} words.")
