"""Work that a person does by hand. It is checked like any other, and no agent replaces it unasked."""

from collections.abc import Sequence

from pydantic import ConfigDict

from blackboard.board import Output
from blackboard.view import Revision
from pressroom.part import Part
from specs import events, limits
from specs.errors import BadInput, NotFound
from specs.figure import Figure
from specs.lights import PLAN, kind_of, spec_light, text_light
from specs.record import Record
from specs.section import Entry, SectionSpec
from specs.text import Text


class OutlineSection(Record):
    """A section, as a person edits it in an outline."""

    model_config = ConfigDict(coerce_numbers_to_str=True, extra="forbid")

    id: str | None = None  # None for a new section
    heading: str
    goal: str = ""
    words: int | None = None


class Outline(Record):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    title: str
    sections: list[OutlineSection]
    revision: int | None = None  # of the plan; an edit is refused if the plan has moved on


class Editing(Part):
    async def outline(self, job: str) -> Outline:
        view = await self.view(job)
        if not view.has(PLAN):
            raise NotFound(f"Job {job} has no plan yet.")
        plan, specs = await view.plan(), await view.specs()
        items = [
            OutlineSection(id=entry.id, **spec.model_dump(include={"heading", "goal", "words"}))
            if (spec := specs.get(entry.id))
            else OutlineSection(id=entry.id, heading=entry.heading)
            for entry in plan.outline
        ]
        return Outline(title=plan.title, sections=items, revision=view.state.slot(PLAN).revision)

    async def edit_outline(self, job: str, outline: Outline) -> None:
        """Reorders, adds, removes or changes sections. The planner finds facts for those that are new or changed."""
        view, current = await self.view(job), await self.outline(job)
        plan, specs, state = await view.plan(), await view.specs(), view.state
        _check_items(outline.sections, state.order, job)
        fresh = iter(state.new_section_ids(len(outline.sections)))
        placed = {item.id or next(fresh): item for item in outline.sections}
        edited: dict[str, Record] = {}
        renamed: list[str] = []
        for section, item in placed.items():
            old = specs.get(section) or SectionSpec(heading="", goal="", words=plan.contract.words // len(placed))
            words = old.words if item.words is None else item.words
            new = old.model_copy(update={"heading": item.heading, "goal": item.goal or old.goal, "words": words})
            if new != old:
                edited[section] = new
                if section in specs and (new.goal, new.words) == (old.goal, old.words):
                    renamed.append(section)
        # What a person has just decided takes the place of the outline in their brief.
        contract = plan.contract.model_copy(update={"headings": [], "section_count": None})
        entries = [Entry(id=section, heading=item.heading) for section, item in placed.items()]
        plan = plan.model_copy(
            update={"title": outline.title, "outline": entries, "contract": contract, "by_hand": True}
        )
        revision = outline.revision or current.revision or 0
        redone = tuple(section for section in edited if section not in renamed)
        event = events.EditOutline(
            revision, tuple(placed), redone, tuple(renamed), profile=await self.profile_for(state)
        )
        work = {PLAN: plan, **{spec_light(section): spec for section, spec in edited.items()}}
        await self.board.apply(job, event, Output(work=work))

    async def approve(self, job: str) -> None:
        """Lets a job that was held after planning go on."""
        await self.board.apply(job, events.Approve(profile=await self.profile_for(await self.board.state(job))))

    async def edit_text(self, job: str, section: str, markdown: str, revision: int | None = None) -> None:
        """`markdown` may cite the section's facts as `[^id]`. `revision` is the one that the person started from."""
        from pressroom_agents.markdown.markup import citations

        view, light = await self.view(job), text_light(section)
        if light not in view.state.lights:
            raise NotFound(f"Job {job} has no text in {section!r}. `pressroom status {job}` lists its sections.")
        if not markdown.strip() or len(markdown.encode()) > limits.BRIEF_BYTES:
            raise BadInput(f"A section's text must not be empty, nor longer than {limits.BRIEF_BYTES // 1024} KB.")
        markdown = markdown.replace("\r\n", "\n").strip()
        earlier = (await view.text(section)).facts if view.has(light) else []
        known = {fact.id: fact for fact in [*earlier, *(await view.spec(section)).facts]}
        cited = dict.fromkeys(citation.id for citation in citations(markdown))
        await self._put(job, light, Text(markdown=markdown, facts=[known[id] for id in cited if id in known]), revision)

    async def revisions(self, job: str, light: str) -> list[Revision]:
        """Of `text:s2`, `figure:s2`, `spec:s2` or `plan`, oldest first."""
        if not (found := await (await self.view(job)).revisions(light)):
            raise NotFound(f"Job {job} has no revisions of {light}. `pressroom status {job}` lists its sections.")
        return found

    async def revision(self, job: str, light: str, number: int | None = None) -> Text | Figure:
        """One revision of a text or a figure; by default the current one."""
        view = await self.view(job)
        if kind_of(light) not in ("text", "figure"):
            raise BadInput(f"{light!r} is neither a text nor a figure. Name one as text:s2 or figure:s2.")
        return await (
            view.record(light, Text, number) if kind_of(light) == "text" else view.record(light, Figure, number)
        )

    async def restore(self, job: str, light: str, number: int) -> None:
        """Makes an earlier text or figure the newest revision, to be reviewed again."""
        await self._put(job, light, await self.revision(job, light, number), None)

    async def _put(self, job: str, light: str, work: Record, revision: int | None) -> None:
        state = await self.board.state(job)
        event = events.Edit(light, revision or state.slot(light).revision, profile=await self.profile_for(state))
        await self.board.apply(job, event, Output(work={light: work}))


def _check_items(items: Sequence[OutlineSection], known: Sequence[str], job: str) -> None:
    ids = [item.id for item in items if item.id]
    if not 1 <= len(items) <= limits.SECTIONS:
        raise BadInput(f"An outline has 1 to {limits.SECTIONS} sections; this one has {len(items)}.")
    if unknown := [id for id in ids if id not in known or ids.count(id) > 1]:
        raise BadInput(
            f"Section {unknown[0]} is named twice, or is not in job {job}. Leave out the id of a new section."
        )
    if any(not item.id and not item.heading.strip() for item in items):
        raise BadInput("A new section needs a heading.")
    lengths = [item.words or 0 for item in items]
    if min(lengths) < 0 or sum(lengths) > limits.WORDS:
        raise BadInput(f"Lengths cannot be negative, nor add up to more than {limits.WORDS:,} words.")
