"""Where in their sources some facts stand, said once: "fleet.csv, rows 2–5, 9"."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from pressroom_agents.language.wording import Wording
from specs.fact import Fact

_NUMBERED = re.compile(r"(?:^|, )(row|line|paragraph)s? (\d+)(?:([-–]| and )(\d+))?(?:, |$)")
_MOST_RUNS = 8  # more would be no help in finding the place

Run = tuple[int, int]  # the first number and the last


class Place(NamedTuple):
    within: str  # the sheet, page or heading
    unit: str = ""
    runs: tuple[Run, ...] = ()  # none, where the fact rests on more rows than were kept
    heading: str = ""  # where it follows the numbers


def place_of(fact: Fact) -> Place:
    if fact.query and len(fact.query.behind) == 1:
        (rows,) = fact.query.behind
        all_kept = rows.count == len(rows.numbers)
        return Place(rows.place, "row", tuple((number, number) for number in rows.numbers) if all_kept else ())
    if not (found := _NUMBERED.search(fact.place)):
        return Place(fact.place)
    first, last = int(found[2]), int(found[4] or found[2])
    runs = ((first, first), (last, last)) if found[3] == " and " else ((first, last),)
    return Place(fact.place[: found.start()], found[1], runs, fact.place[found.end() :])


def origin(fact: Fact) -> tuple[str, ...]:
    """Facts of one origin can share a note."""
    place = place_of(fact)
    return fact.source, place.within, place.unit, place.heading


def where(facts: list[Fact], words: Wording) -> str:
    """The place of facts of one origin."""
    places = [place_of(fact) for fact in facts]
    within, unit, _, heading = places[0]
    runs = _joined(run for place in places for run in place.runs)
    is_useful = all(place.runs for place in places) and len(runs) <= _MOST_RUNS
    numbers = words.numbered(unit, runs) if is_useful else ""
    return words.comma.join(filter(None, [words.place(within), numbers, heading]))


def _joined(runs: Iterable[Run]) -> list[Run]:
    joined: list[Run] = []
    for first, last in sorted(runs):
        if joined and first <= joined[-1][1] + 1:
            joined[-1] = (joined[-1][0], max(last, joined[-1][1]))
        else:
            joined.append((first, last))
    return joined
