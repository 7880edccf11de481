"""What a model is asked about the truth of one text (prompts/facts.md), and what code makes of its answer."""

import asyncio
import re
from collections.abc import Callable, Sequence
from functools import partial

from pydantic import BaseModel

from pressroom_agents.checks.excerpts import unsourced_code
from pressroom_agents.checks.quotations import unsourced_quotations
from pressroom_agents.checks.settling import Settling
from pressroom_agents.checks.slips import as_problem
from pressroom_agents.checks.verification.states import Verification
from pressroom_agents.checks.verification.values import in_words
from pressroom_agents.checks.verification.written import is_small_count
from pressroom_agents.markdown.markup import strip_citations
from pressroom_agents.models.prompt import Prompt
from pressroom_agents.runtime.look_ups import Evidence, Looking
from pressroom_agents.runtime.numbering import Numbering
from pressroom_agents.runtime.samples import Sample
from specs.contract import Contract
from specs.verdict import Problem, Support

_TAG = re.compile(r"⟦\d+⟧")
_OPEN = ("unconfirmed", "contradicted")
_REPLY_TOKENS = 300
_TOKENS_A_FIGURE = 25


class Fault(BaseModel):
    quote: str
    reason: str


class Pointer(BaseModel):
    figure: int
    lines: list[int] = []
    formula: str = ""


class Count(BaseModel):
    figure: int
    items: list[str]


class SectionVerdict(Looking):
    problems: list[Fault] = []
    evidence: list[Pointer] = []
    counts: list[Count] = []
    no_claim: list[int] = []


class FactQuestion:
    def __init__(self, verification: Verification, *, sourced: bool = True) -> None:
        self._verification, self._sourced = verification, sourced
        supports = verification.supports if sourced else []
        # A date that the evidence has needs no line of its own.
        self._shown = [
            index
            for index, support in enumerate(supports)
            if support.state in _OPEN or not verification.written[index].quantity.is_date
        ]
        self._corrected = False
        self.instalments: list[Sample] = []  # of its series, which the text may refer to
        known, brief = verification.facts, verification.grounds.statements
        needed = {id for support in supports for id in support.facts} | verification.body.facts.keys()
        # The most needed come first, since a small context loses the last.
        self.facts = sorted(
            (f for f in known.values() if f not in brief), key=lambda f: not (f.id in needed or f.internal)
        )

    async def ask(
        self, evidence: Evidence, contract: Contract | None = None, notes: Sequence[str] = (), heading: str = ""
    ) -> tuple[list[Problem], list[Support]]:
        """`evidence` must begin with this question's facts."""
        numbering = evidence.numbering
        prompt = self.prompt(numbering, contract, notes, heading)
        verdict = await evidence.ask(prompt, SectionVerdict, lambda reply: self.check(reply, numbering))
        return await asyncio.to_thread(self.outcome, verdict, numbering)

    def prompt(
        self, numbering: Numbering, contract: Contract | None = None, notes: Sequence[str] = (), heading: str = ""
    ) -> Prompt:
        verification = self._verification
        facts = list(verification.facts.values())
        figures = [self._figure(number, numbering) for number in range(1, len(self._shown) + 1)]
        variables = {
            "sourced": self._sourced,
            "request": contract.request if contract else "",
            "notes": notes,
            "instalments": self.instalments,
            "earlier": contract.earlier if contract else [],
            "row": contract and contract.row,
            "lines": numbering.lines,
            "body": [strip_citations(text.markdown) for text in verification.grounds.body],
            "heading": heading,
            "text": numbering.shown(self._tagged()),
            "gaps": verification.text.notices,
            "figures": figures,
            "code": unsourced_code(verification.body, facts) if self._sourced else [],
            "quotations": unsourced_quotations(verification.body, facts) if self._sourced else [],
        }
        tokens = _REPLY_TOKENS + _TOKENS_A_FIGURE * sum(figure["state"] in _OPEN for figure in figures)
        return Prompt(__package__, "facts", variables, shrink="lines", reply_tokens=tokens)

    def check(self, verdict: SectionVerdict, numbering: Numbering) -> None:
        """A model is told once what code does not accept. After that, those figures go back to the writer."""
        supports, errors = self._settled(verdict, numbering)
        unanswered = self._unanswered(supports, self._faults(verdict, numbering))
        errors = {number: error for number, error in errors.items() if number in unanswered}
        for number in unanswered:
            if supports[self._shown[number - 1]].state == "unconfirmed":
                errors.setdefault(number, "You have not answered for it.")
        if errors and not self._corrected:
            self._corrected = True
            listed = " ".join(f"Figure {number}: {error}" for number, error in sorted(errors.items()))
            raise ValueError(f"{listed} Give your whole answer again, and report any that is wrong in `problems`.")

    def outcome(self, verdict: SectionVerdict, numbering: Numbering) -> tuple[list[Problem], list[Support]]:
        supports, _ = self._settled(verdict, numbering)
        faults = self._faults(verdict, numbering)
        left = [supports[self._shown[number - 1]] for number in self._unanswered(supports, faults)]
        problems = [*faults, *(as_problem(support, self._verification) for support in left)]
        return self._verification.body.with_lines(problems), supports

    def _figure(self, number: int, numbering: Numbering) -> dict[str, object]:
        support = self._verification.supports[self._shown[number - 1]]
        facts = [self._verification.facts[id] for id in support.facts]
        return {
            **support.model_dump(include={"quote", "state", "formula", "result", "assumed", "remark", "restates"}),
            "number": number,
            "cells": [in_words(cell, facts) for cell in support.cells],
            "lines": numbering.names(facts),
        }

    def _tagged(self) -> str:
        markdown = self._verification.text.markdown
        for number, index in reversed(list(enumerate(self._shown, 1))):
            end = self._verification.written[index].span[1]
            markdown = f"{markdown[:end]}⟦{number}⟧{markdown[end:]}"
        return markdown

    def _settled(self, verdict: SectionVerdict, numbering: Numbering) -> tuple[list[Support], dict[int, str]]:
        if not self._sourced:
            return [], {}
        settling = Settling(self._verification)
        answers: list[tuple[int, Callable[[int], None]]] = [(n, settling.claims_nothing) for n in verdict.no_claim]
        shown = [*(fact.text for fact in numbering.facts), *(instalment.text for instalment in self.instalments)]
        for count in verdict.counts:
            answers.append((count.figure, partial(settling.count, items=count.items, shown=shown)))
        for pointer in verdict.evidence:
            facts = numbering.named(",".join(map(str, pointer.lines))) or self._verification.grounds.statements
            answers.append((pointer.figure, partial(settling.point, facts=facts, formula=pointer.formula)))
        errors = {}
        for number, answer in answers:
            try:
                if 1 <= number <= len(self._shown):
                    answer(self._shown[number - 1])
            except ValueError as error:
                errors[number] = str(error)
        answered = {number for number, _ in answers}
        for number, index in enumerate(self._shown, 1):
            if number not in answered and settling.supports[index].state == "unconfirmed" and self._is_passing(index):
                settling.claims_nothing(index)
        return settling.supports, errors

    def _is_passing(self, index: int) -> bool:
        """The "two" of "two things stand out", which cites nothing. A model's silence on it is worth no round."""
        written = self._verification.written[index]
        return written.quantity.spelled and is_small_count(written.quantity) and not written.statement.cited

    def _unanswered(self, supports: list[Support], faults: list[Problem]) -> list[int]:
        """A figure in a sentence that goes back anyway needs no answer."""
        numbers = []
        for number, index in enumerate(self._shown, 1):
            start, end = self._verification.written[index].statement.span
            sent_back = any(fault.span and fault.span[0] < end and start < fault.span[1] for fault in faults)
            if supports[index].state in _OPEN and not sent_back:
                numbers.append(number)
        return numbers

    def _faults(self, verdict: SectionVerdict, numbering: Numbering) -> list[Problem]:
        """A problem whose words cannot be found is still a problem; it only has no span."""
        problems = []
        for fault in verdict.problems:
            quote = strip_citations(numbering.stored(_TAG.sub("", fault.quote))[0]).strip()
            span = self._span_of(quote, [int(tag[1:-1]) for tag in _TAG.findall(fault.quote)])
            reason = numbering.stored(_TAG.sub("", fault.reason))[0]
            problems.append(Problem(kind="claim", quote=quote, reason=_with_places(reason, numbering), span=span))
        return problems

    def _span_of(self, quote: str, figures: list[int]) -> tuple[int, int] | None:
        """A figure that the model tagged says in which sentence to look, and stands in for words that are not there."""
        body = self._verification.body
        for number in figures:
            if 1 <= number <= len(self._shown):
                written = self._verification.written[self._shown[number - 1]]
                return body.find(quote, written.statement.span[0]) or written.span
        return body.find(quote)


def _with_places(reason: str, numbering: Numbering) -> str:
    """Line numbers mean nothing to a person, or to a writer who has other lines."""
    places = {fact.id: ", ".join(filter(None, [fact.source, fact.place])) for fact in numbering.facts}
    return re.sub(r"\[\^([\w-]+)\]", lambda found: f" ({places[found[1]]})" if found[1] in places else "", reason)
