"""A brief with the rules on offer: what the model is shown, how its reading is verified, and the contract."""

from collections.abc import Sequence
from typing import TypeVar

from blackboard.findings import Findings
from pressroom_agents.language.cldr import tag_of
from pressroom_agents.language.quotations import Wording
from pressroom_agents.models.prompt import Prompt
from pressroom_agents.planner.contract import pictures, without_model
from pressroom_agents.planner.contract import reading as terms
from pressroom_agents.planner.contract.asked import Asked, contract_of
from pressroom_agents.planner.contract.consent import agreed
from pressroom_agents.planner.contract.reading import Reading
from pressroom_agents.planner.contract.requirements import requirements
from pressroom_agents.planner.contract.rules import offers, with_rules
from pressroom_agents.planner.contract.statements import statements
from pressroom_agents.planner.rules_without_model import with_rules_read_in_code
from pressroom_agents.runtime.work import Work
from specs.brief import Brief
from specs.contract import Contract
from specs.errors import Blocked
from specs.finding import Finding
from specs.lights import PLAN
from specs.names import Language

T = TypeVar("T")

FILES_NAMED = 200
UNDER_A_CEILING = 0.85  # a text may miss its budget a little either way, and must still fit
NOT_SEARCHED = "The web was not searched, because the brief does not clearly ask for it. Set `web: true` to search."


class Briefing:
    def __init__(self, brief: Brief, adopted: Sequence[Finding] = ()) -> None:
        self.brief = brief
        self.offers = offers(adopted, brief)
        self.options = brief.model_dump(
            include={"kind", "language", "words", "sections", "audience"}, exclude_none=True
        )
        self.file_names = [file.name for file in brief.sources[:FILES_NAMED]]
        self._adopted = adopted
        self._wording = Wording(brief.request)

    @classmethod
    async def of(cls, work: Work, brief: Brief) -> "Briefing":
        """With no plan yet, a note is more of the brief. It may answer the question that blocked the job."""
        if work.engine == "model" and (notes := work.asked(PLAN)):
            brief = brief.model_copy(update={"request": "\n\n".join([brief.request, *notes])})
        return cls(brief, await Findings(work.board.redis).adopted())

    async def read(self, work: Work) -> Reading:
        """A call of its own. A prompt that has more to ask uses the macros of prompts/reading.md instead."""
        prompt = Prompt("pressroom_agents.planner", "contract", {"briefing": self}, reply_tokens=200)
        return await work.ask(prompt, Reading, layer="contract", check=self.check)

    def check(self, reading: Reading) -> None:
        """Raises ValueError, to have the model asked again."""
        tag(reading.language)
        for term in reading.terms:
            for quote in _quotations(term):
                self._wording.find(quote)
            self._check_values(term)
        pictures.check(reading.terms, self.brief)

    async def settle(self, work: Work, reading: Reading) -> Contract:
        """From a reading that has passed `check`. It asks a model only where the brief needs a second reading."""
        if contradiction := _last(reading, terms.Contradiction):
            one, other = contradiction.quotes[:2]
            raise Blocked(f"The brief says both “{one}” and “{other}”. {contradiction.question}", "contract")
        searching = self.brief.web is None and bool(_last(reading, terms.Search))
        web = searching and await agreed(work, self.brief.request, "search")
        picture = pictures.order(self.brief, self.brief.kind or reading.kind, reading.terms)
        contract = contract_of(self.brief, _asked(reading, web), picture, "model")
        told = [self._wording.find(quote) for quote in _telling(reading)]
        cuts = [self._wording.find(term.also)[0] for term in _all(reading, terms.Also)]
        said = statements(self._wording, reading.terms, "brief")
        carried = [fact for turn in self.brief.earlier for fact in turn.statements]
        found = {
            # Copy is held to the facts of its brief, even when that has no other source.
            "sourced": contract.sourced or contract.kind in ("sales", "mixed"),
            "requirements": requirements(self._wording, told, cuts),
            "statements": list({fact.id: fact for fact in [*said, *carried]}.values()),
            "each": bool(_last(reading, terms.Each)) and not self.brief.row,
            "superseded": _files(reading, "superseded"),
            "private": _files(reading, "private"),
            "hidden": bool(_last(reading, terms.Hidden)),
            "speaker_notes": bool(_last(reading, terms.SpeakerNotes)),
            "remarks": [*contract.remarks, NOT_SEARCHED] if searching and not web else contract.remarks,
        }
        return with_rules(contract.model_copy(update=found), self.offers, reading.terms)

    def settle_without_model(self) -> Contract:
        return with_rules_read_in_code(without_model.settle(self.brief), self._adopted, self.brief)

    def settle_for_weak_model(self) -> Contract:
        return with_rules_read_in_code(without_model.settle_for_weak_model(self.brief), self._adopted, self.brief)

    def _check_values(self, term: object) -> None:
        numbers = range(1, len(self.offers) + 1)
        match term:
            case terms.Length(words=count) | terms.Sections(sections=count) if count < 1:
                raise ValueError("A length or a number of sections is at least 1. Leave the term out if there is none.")
            case terms.WriteIn(write_in=language):
                tag(language)
            case terms.Files(files=names) if unknown := set(names) - {file.name for file in self.brief.sources}:
                raise ValueError(f"There is no file “{min(unknown)}”. Give each name as it is listed.")
            case terms.Overruled(overruled=number) if number not in numbers:
                raise ValueError(f"There is no rule {number}.")
            case terms.Clash(clash=pair) if len(pair) != 2 or len(set(pair) & set(numbers)) != 2:
                raise ValueError("`clash` takes the numbers of two listed rules.")
            case terms.Contradiction(quotes=quotes) if len(set(quotes)) < 2:
                raise ValueError("A `question` quotes the two things that cannot both be done.")


def _quotations(term: object) -> list[str]:
    match term:
        case terms.WriteIn() | terms.Length() | terms.Sections() | terms.Files() | terms.Overruled():
            return [term.quote]
        case terms.Search(search_web=quote) | terms.Hidden(read_hidden=quote) | terms.Also(also=quote):
            return [quote]
        case terms.SpeakerNotes(read_speaker_notes=quote) | terms.Stated(fact=quote) | terms.Reported(said=quote):
            return [quote]
        case terms.Each(each_row=quote):
            return [quote]
        case terms.Headings(headings=quotes) | terms.Contradiction(quotes=quotes):
            return quotes
    return []


def _asked(reading: Reading, web: bool) -> Asked:
    language, length = _last(reading, terms.WriteIn), _last(reading, terms.Length)
    headings, count = _last(reading, terms.Headings), _last(reading, terms.Sections)
    readers = _last(reading, terms.Readers)
    sections = headings.headings if headings else None
    return Asked(
        kind=reading.kind,
        language=tag(language.write_in if language else reading.language),
        words=words_of(length) if length else None,
        implied=bool(length and length.bound == "implied"),
        sections=sections or (count.sections if count else None),
        audience=readers.readers if readers else None,
        web=web,
    )


def tag(language: str) -> Language:
    if found := tag_of(language):
        return found
    raise ValueError(f"“{language}” is no language that Pressroom knows. Give a BCP 47 tag, such as de or zh-TW.")


def words_of(length: terms.Length) -> int:
    if length.bound == "at_most":
        return max(int(length.words * UNDER_A_CEILING), 1)
    return length.words


def _telling(reading: Reading) -> list[str]:
    return [term.fact for term in _all(reading, terms.Stated)] + [term.said for term in _all(reading, terms.Reported)]


def _files(reading: Reading, called: str) -> list[str]:
    return [name for term in _all(reading, terms.Files) if term.are == called for name in term.files]


def _all(reading: Reading, kind: type[T]) -> list[T]:
    return [term for term in reading.terms if isinstance(term, kind)]


def _last(reading: Reading, kind: type[T]) -> T | None:
    return next(reversed(_all(reading, kind)), None)
