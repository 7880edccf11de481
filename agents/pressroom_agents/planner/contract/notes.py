"""A person's note, read into a change of the contract and the lights that must follow it."""

from collections.abc import Sequence

from pydantic import BaseModel

from pressroom_agents.language.locale import locale_of, served
from pressroom_agents.language.quotations import Wording
from pressroom_agents.models.prompt import Prompt
from pressroom_agents.planner.contract.asked import check_limits
from pressroom_agents.planner.contract.briefing import tag, words_of
from pressroom_agents.planner.contract.reading import Length, Readers, WriteIn
from pressroom_agents.planner.contract.term import Term
from pressroom_agents.runtime.work import Result, Work
from specs.article import Article
from specs.contract import Contract
from specs.errors import Blocked, NoteRefused
from specs.events import Forward
from specs.lights import NOTE, PLAN, kind_of, section_of
from specs.state import JobState, Note


class Tone(Term):
    tone: str


class NoteReading(BaseModel):
    to: list[str] = []
    terms: list[WriteIn | Length | Readers | Tone] = []
    cannot: str = ""


async def read_note(work: Work) -> Result:
    """The oldest unread note. Nothing is redone here: each light that it reaches has an agent of its own."""
    note, plan, article = work.state.slot(NOTE).notes[0], await work.plan(), await work.article()
    allowed = _within_reach(work.state, note)
    variables = {"note": note, "contract": plan.contract, "article": article, "allowed": allowed}
    async with work.step("contract") as step:
        prompt = Prompt("pressroom_agents.planner", "note", variables, reply_tokens=100)
        reading = await work.ask(prompt, NoteReading, check=lambda reply: _check(reply, note, allowed))
        if reading.cannot.strip():
            raise NoteRefused(reading.cannot.strip())
        try:
            contract = _amended(plan.contract, reading.terms)
        except Blocked as error:
            raise NoteRefused(str(error)) from None
        lights = _lights(work.state, note, reading, article)
        step.decision = f"the note goes to {', '.join(lights)}"
    amended = contract != plan.contract
    event = Forward(NOTE, work.token, lights, work.state.slot(PLAN).revision, amended)
    remarks = [*plan.remarks, *(remark for remark in contract.remarks if remark not in plan.remarks)]
    return Result(event, {PLAN: plan.model_copy(update={"contract": contract, "remarks": remarks})} if amended else {})


def _within_reach(state: JobState, note: Note) -> list[str]:
    if not note.section:
        return [PLAN, *(light for light in state.lights if section_of(light))]
    if note.section not in state.order:
        raise NoteRefused(f"Section {note.section} was removed before the note was read.")
    return state.lights_of(note.section)


def _check(reading: NoteReading, note: Note, allowed: Sequence[str]) -> None:
    if reading.cannot.strip():
        return
    if note.section and reading.terms:
        raise ValueError(f"This note is about {note.section} alone, so `terms` is [].")
    if not (reading.to or reading.terms) or not set(reading.to) <= set(allowed):
        raise ValueError(f"`to` takes one or more of: {', '.join(allowed)}.")
    for term in reading.terms:
        if isinstance(term, WriteIn | Length):
            Wording(note.text, "note").find(term.quote)
        if isinstance(term, WriteIn):
            tag(term.write_in)
        if isinstance(term, Length) and term.words < 1:
            raise ValueError("`words` is the new length of the whole text, and at least 1.")


def _amended(contract: Contract, terms: Sequence[Term]) -> Contract:
    for term in terms:
        if isinstance(term, WriteIn):
            contract = _in_language(contract, served(tag(term.write_in), "model"))
    changes: dict[str, object] = {}
    for term in terms:
        match term:
            case Length():
                changes |= {"words": words_of(term), "words_asked": True}
            case Readers():
                changes["audience"] = term.readers
            case Tone():
                changes["tone"] = term.tone
    contract = contract.model_copy(update=changes)
    check_limits(contract)
    return contract


def _in_language(contract: Contract, language: str) -> Contract:
    """The same amount of text is another count in another language, and the brief's headings no longer bind."""
    old, new = locale_of(contract.language), locale_of(language)
    words = round(contract.words * new.length(1000) / old.length(1000))
    remarks = [*contract.remarks, new.notice] if new.notice else contract.remarks
    return contract.model_copy(update={"language": language, "words": words, "headings": [], "remarks": remarks})


def _lights(state: JobState, note: Note, reading: NoteReading, article: Article) -> tuple[str, ...]:
    """A change of the contract reaches all the work that was made under the old one."""
    changed = {type(term) for term in reading.terms}
    lights = list(reading.to)
    if changed & {WriteIn, Length}:
        lights.append(PLAN)
    if changed & {WriteIn, Readers, Tone}:
        lights += [light for light in state.lights if kind_of(light) == "text"]
    if WriteIn in changed:
        figures = [placed for section in article.sections for placed in section.figures]
        lights += [placed.light for placed in figures if placed.figure.method in ("chart", "diagram")]
    if not note.section:
        # Only a note that is sent to a section may replace what a person wrote there.
        lights = [light for light in lights if light == PLAN or not state.is_protected(light)]
    if not lights:
        raise NoteRefused("That part was written by hand. Send the note to its section to have it replaced.")
    return tuple(dict.fromkeys(lights))
