"""Nothing is said twice, in the same words or nearly."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass

from pressroom_agents.checks.body import Body
from pressroom_agents.language.locale import locale_of
from pressroom_agents.language.words import fold, language_of, terms
from pressroom_agents.markdown.markup import Statement
from specs.verdict import Problem

_ALIKE = 0.75  # the share of two sentences' terms that both have
_ALIKE_IF_SAME_FACTS = 0.65
_SHORTEST = {"en": 4, "zh-TW": 8}  # terms
_REFRAIN = 3  # times, from which a sentence is repeated on purpose, as an address is under each post
_REMEMBERED = 16  # sentences for each term, which keeps the search linear
# Two sentences of one pattern that differ in any of these say different things.
_PARTICULARS = re.compile(r"\d+(?:[.,]\d+)*|(?<=[^.!?] )[A-Z]\w+|\b(?:not|no|never)\b|[不未沒]")


@dataclass(frozen=True, eq=False)
class _Said:
    terms: frozenset[str]
    particulars: frozenset[str]
    cited: frozenset[str]
    text: str
    place: str


class Repetition:
    """Give it the texts in order. Of two sentences that say the same, the later is at fault."""

    def __init__(self, *, verbatim: bool = False) -> None:
        self._verbatim = verbatim  # quoted sentences cannot be reworded, so only a true double counts
        self._by_term: dict[str, deque[_Said]] = defaultdict(lambda: deque(maxlen=_REMEMBERED))
        self._exact: dict[tuple[frozenset[str], frozenset[str]], _Said] = {}

    def check(self, body: Body, heading: str = "") -> list[Problem]:
        problems = []
        sayings = list(_sayings(body, heading))
        times = Counter(said.text for _, said in sayings)
        for statement, said in sayings:
            if times[said.text] >= _REFRAIN and not self._verbatim:
                continue
            if earlier := self._exact.get((said.terms, said.particulars)) or self._near(said):
                where = f" in “{earlier.place}”" if earlier.place not in ("", heading) else ""
                reason = f"This was already said{where}: “{earlier.text[:160]}” Drop it, or say something new."
                problems.append(body.problem("repetition", statement.span, reason))
                continue
            self._exact[said.terms, said.particulars] = said
            for term in said.terms:
                self._by_term[term].append(said)
        return problems

    def _near(self, said: _Said) -> _Said | None:
        if self._verbatim:
            return None
        # Sorted, so that ties fall the same way in every process and a problem keeps its id.
        shared = Counter(earlier for term in sorted(said.terms) for earlier in self._by_term.get(term, ()))
        for earlier, _ in shared.most_common(4):
            alike = len(said.terms & earlier.terms) / len(said.terms | earlier.terms)
            same_facts = said.cited and said.cited == earlier.cited
            fresh = {
                one
                for one in said.particulars - earlier.particulars
                if fold(one) not in fold(earlier.text) or not one.isalpha()
            }
            if alike >= (_ALIKE_IF_SAME_FACTS if same_facts else _ALIKE) and not fresh:
                return earlier
        return None


def _sayings(body: Body, heading: str) -> Iterator[tuple[Statement, _Said]]:
    for statement in body.statements:
        text = " ".join(statement.text.split())
        if _is_credit(text):
            continue
        found = frozenset(terms(text))
        leads_in = text.endswith((":", "：")) or (not statement.cited and body.led_into(statement))
        if statement.kind == "sentence" and not leads_in and len(found) >= _SHORTEST[language_of(text)]:
            code = re.findall(r"`[^`]+`", body.markdown[slice(*statement.span)])
            particulars = frozenset(_PARTICULARS.findall(text) + code)
            yield statement, _Said(found, particulars, frozenset(statement.cited), text, heading)


def _is_credit(text: str) -> bool:
    """A table and its chart each name their source."""
    wordings = (locale_of(language).words for language in _SHORTEST)
    return any(text.startswith(words.source + words.colon) for words in wordings)
