"""Work that a person does by hand. It is checked like any other, and no agent replaces it unasked."""

from blackboard.board import Output
from blackboard.view import JobView, Revision
from pressroom.part import Part, seen
from specs import events, limits
from specs.errors import BadInput, NotFound
from specs.figure import Figure
from specs.lights import kind_of, section_of, spec_light, text_light
from specs.record import Record
from specs.section import SectionSpec
from specs.text import Text


class Editing(Part):
    async def edit_text(
        self, job: str, section: str, markdown: str, revision: int | None = None, *, discard: bool = False
    ) -> None:
        """`markdown` may cite the article's facts as `[^id]`. `revision` is the one that the person started from."""
        from pressroom_agents.markdown.markup import citations

        view, light = await self.view(job), text_light(section)
        if light not in view.state.lights:
            raise NotFound(f"Job {job} has no text in {section!r}. `pressroom status {job}` lists its sections.")
        if not markdown.strip() or len(markdown.encode()) > limits.BRIEF_BYTES:
            raise BadInput(f"A section's text must not be empty, nor longer than {limits.BRIEF_BYTES // 1024} KB.")
        markdown = markdown.replace("\r\n", "\n").strip()
        earlier = await view.text(section) if view.has(light) else Text(markdown="")
        elsewhere = [fact for each in (await view.article()).sections if each.text for fact in each.text.facts]
        known = {fact.id: fact for fact in [*elsewhere, *earlier.facts, *(await view.spec(section)).facts]}
        cited = dict.fromkeys(citation.id for citation in citations(markdown))
        # The formulas stay, so that a figure which the person left alone still shows its working.
        formulas = [formula for formula in earlier.formulas if formula.figure in markdown]
        text = Text(markdown=markdown, facts=[known[id] for id in cited if id in known], formulas=formulas)
        event = events.Edit(light, seen=seen(light, revision), discard=discard)
        await self.request(view.state, event, Output(work={light: text}))

    async def revisions(self, job: str, light: str) -> list[Revision]:
        """Of `text:s2`, `figure:s2`, `spec:s2` or `plan`, oldest first."""
        if not (found := await (await self.view(job)).revisions(light)):
            raise NotFound(f"Job {job} has no revisions of {light}. `pressroom status {job}` lists its sections.")
        return found

    async def revision(self, job: str, light: str, number: int | None = None) -> Text | Figure:
        """One revision of a text or a figure; by default the current one."""
        view = await self.view(job)
        if kind_of(light) == "text":
            return await view.record(light, Text, number)
        if kind_of(light) == "figure":
            return await view.record(light, Figure, number)
        raise BadInput(f"{light!r} is neither a text nor a figure. Name one as text:s2 or figure:s2.")

    async def restore(
        self, job: str, light: str, number: int, *, revision: int | None = None, discard: bool = False
    ) -> None:
        """Makes an earlier text or figure the newest revision, and undoes the notes that came after it."""
        view, work = await self.view(job), await self.revision(job, light, number)
        stored: dict[str, Record] = {light: work}
        spec = spec_light(section_of(light))
        if isinstance(work, Text) and light in view.state.restorable():
            stored[spec] = await _with_room_for(work, view, section_of(light))
        read = seen(light, revision) | seen(spec, view.state.slot(spec).revision)
        await self.request(view.state, events.Restore(light, number, seen=read, discard=discard), Output(work=stored))

    async def remove_figure(self, job: str, light: str, *, revision: int | None = None, discard: bool = False) -> None:
        """Takes a figure out of the article. Restoring one of its revisions brings it back."""
        event = events.RemoveFigure(light, seen=seen(light, revision), discard=discard)
        await self.request(await self.board.state(job), event)


async def _with_room_for(text: Text, view: JobView, section: str) -> SectionSpec:
    from pressroom_agents.language.words import count_words
    from pressroom_agents.markdown.markup import strip_citations

    words = count_words(strip_citations(text.markdown), (await view.plan()).contract.language)
    return (await view.spec(section)).model_copy(update={"words": max(words, 1)})
