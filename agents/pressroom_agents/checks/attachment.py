"""Which period, and which item of a list, the grammar of a sentence gives each amount to."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from pressroom_agents.render.tree import Span
from pressroom_agents.sources.quantity import Quantity

Period = tuple[int, int]  # the first and the last year

_THEN = re.compile(
    r"(?: (?:per|a) \w+)?(?: (?!and|but|than|since|from|to)[a-z-]+){0,3}?"
    r"(?: (?:in|for|during|by|as of|at the \w+ of)| ?[(（]) ?(?:the )?(?:(?:\w+ \w+ of|[QH]\d|[A-Z][a-z]+|\d+ \w+) )?"
)
_NOT_A_POINT = re.compile(
    r"(?:\b(?:since|from|between|to|\ds? and|until|after|before|than(?: in)?|compared with|versus|over)"
    r"(?: the)?(?-i: [A-Z]\w+)?|[-–~至自從比較]|年到)\s*$",
    re.IGNORECASE,
)
_LABELS_NEXT = re.compile(r" ?(?:\w+)?[:：] ?\D{0,4}\d")  # "(2025: $12.8M)"
_ONWARDS = re.compile(r" ?(?:[-–~至到] ?\d|起|以來|[以之][前後]|(?:to|and|through) \d)")
_RESPECTIVELY = re.compile(r"respectively|分別|各[佔占為有是]|依序")
_NEXT_ITEM = re.compile(r",? and |, |以及|[、及與和]")
_JOINED = re.compile(rf" ?(?:{_NEXT_ITEM.pattern}) ?")
_ITEM = re.compile(r"(?:[\w'’-]+ )?[A-Za-z\d'’-]+|[^\W\d]{1,4}")


def period_of(quantity: Quantity) -> Period | None:
    year = int(quantity.also if quantity.also and 99 < quantity.value < 200 else quantity.value)  # 113年
    return {"year": (year, year), "decade": (year, year + 9)}.get(quantity.kind) if year > 999 else None


def overlap(one: Period, other: Period) -> bool:
    return one[0] <= other[1] and other[0] <= one[1]


def periods(text: str, quantities: list[Quantity]) -> dict[Quantity, Period]:
    """ "427 ppm in 2025" and "In 2025 it was 427 ppm" attach the year; "since 1959" and a second amount do not."""
    found: dict[Quantity, Period] = {}
    firm = [q for q in quantities if not q.loose and (q.kind == "amount" or period_of(q))]
    open_period: Period | None = None
    units: set[str] = set()
    for n, quantity in enumerate(firm):
        start, end = quantity.span
        previous = firm[n - 1] if n else None
        if period := period_of(quantity):
            open_period, units = None, set()
            labels_next = _LABELS_NEXT.match(text, end)
            if (
                previous
                and previous.kind == "amount"
                and not labels_next
                and _THEN.fullmatch(text, previous.span[1], start)
            ):
                found[previous] = period
            elif text[end : end + 2].strip().startswith("的") or not (
                _NOT_A_POINT.search(text[max(0, start - 24) : start]) or _ONWARDS.match(text, end)
            ):
                open_period = period
        elif open_period and quantity.unit not in units and quantity.role != "from":
            found[quantity] = open_period
            units.add(quantity.unit)
            open_period = None if text[end : end + 1] in (")", "）") else open_period
    starts = [q.span[0] for q in firm]
    for run, items in parallel_lists(text, quantities):
        for quantity, (start, end) in zip(run, items, strict=True):
            named = [
                period for q in firm[bisect_left(starts, start) : bisect_left(starts, end)] if (period := period_of(q))
            ]
            found.pop(quantity, None)
            found.update({quantity: named[0]} if named else {})
    return found


def parallel_lists(text: str, quantities: list[Quantity]) -> Iterator[tuple[list[Quantity], list[Span]]]:
    """ "A and B had 1 and 2 respectively": each run of amounts, with the words of the items that they belong to."""
    if not _RESPECTIVELY.search(text):
        return
    runs: list[list[Quantity]] = []
    for quantity in quantities:
        if quantity.kind == "amount" and not quantity.loose:
            joined = runs and _JOINED.fullmatch(text, runs[-1][-1].span[1], quantity.span[0])
            runs += [] if joined else [[]]
            runs[-1].append(quantity)
    for run in runs:
        start = max(0, run[0].span[0] - 200)
        links = list(_NEXT_ITEM.finditer(text, start, run[0].span[0]))[1 - len(run) :]
        if len(run) > 1 and len(links) == len(run) - 1:
            first = _ITEM.match(text[start : links[0].start()].rstrip()[::-1])
            last = _ITEM.search(text, links[-1].end(), run[0].span[0])
            if first and last:
                edges = [
                    links[0].start() - first.end() - 1,
                    *(edge for link in links for edge in link.span()),
                    last.end(),
                ]
                yield run, list(zip(edges[::2], edges[1::2], strict=True))
