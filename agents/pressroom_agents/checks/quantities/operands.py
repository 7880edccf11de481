"""The stated values that a sentence's derived figure may have been worked out from."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pressroom_agents.checks.quantities.alignment import misdated
from pressroom_agents.checks.quantities.attachment import overlap, period_of, stretch_in
from pressroom_agents.checks.quantities.claims import Claims
from pressroom_agents.checks.quantities.evidence import Stated
from pressroom_agents.checks.quantities.reading import Mention, label_terms
from pressroom_agents.language.numbers.units import is_money

_YEAR_BEFORE = re.compile(
    r"year (?:before|earlier|ago|on)|(?:previous|prior|last) year|year-o|YoY|[前上]一?年|去年|年[增減]"
)
_HALVES = {"q1": "h1", "q2": "h1", "q3": "h2", "q4": "h2"}
_PAIRED = 8  # values of one group; past this, only the first, the last and those that the sentence names are paired


@dataclass(frozen=True)
class Group:
    """Values of one kind: a column, a row's cells of one unit, or the passages' amounts of one unit."""

    members: list[Stated]
    pointed: list[Stated]  # those that the sentence gives, or whose row, column or period it names
    paired: list[Stated]
    items: list[Stated]  # those of a passage that the sentence names without giving their values


class _Key(NamedTuple):
    way: Literal["column", "row", "prose"]
    label: str
    holder: str
    unit: str


def operand_groups(
    claim: Mention, claims: Claims, stated: list[Stated], named: list[Stated], *, searched: bool
) -> Iterator[Group]:
    """Where the sentence names a column or a row, the others are left out."""
    groups, unit = _grouped(stated, named), claim.quantity.unit
    years = {period[0] for other in claims.firm if (period := period_of(other.quantity))}
    years |= {year - 1 for year in years if _YEAR_BEFORE.search(claims.text)}
    stretch = stretch_in(claims.text, [one.quantity for one in claims.mentions]) or ()
    for way in ("column", "row", "prose"):
        keys = [key for key in groups if key.way == way]
        worked = {key for key in keys if groups[key][0].fact.calculation}
        meant = _named(claim, [k.label for k in keys if k not in worked]) | _named(claim, [k.label for k in worked])
        meant |= {key.label for key in keys if any(one in named for one in groups[key])}
        # The sentence may have named a column for another of its figures, in another unit.
        by_unit = unit not in ("", "%") and all(k.unit != unit for k in keys if k.label in meant)
        for key in keys:
            members = _of_series(claim, groups[key])
            if len({one.when for one in members}) == 1 and misdated(claim, members[0]) and len(years) == 1:
                continue
            across = {one: (one.cell.column if way == "row" else one.cell.row) if one.cell else "" for one in members}
            labels = _named(claim, [label for one, label in across.items() if not one.fact.calculation])
            rest = years - {one.when[0] for one in members if one.when and across[one] in labels}
            pointed = [one for one in members if one in named or across[one] in labels or _is_of(one, rest)]
            unnamed = (not meant or (by_unit and key.unit == unit)) and (not searched or len(pointed) > 1)
            if way == "prose" or key.label in meant or unnamed:
                items = [one for one in _singled_out(claim, members) if one not in named]
                ends = [one for one in pointed if one.when and any(overlap(one.when, end) for end in stretch)]
                ends = ends if len(ends) > 1 and any(end.is_part for end in stretch) else pointed
                paired = _paired(members, ends, searched and way != "prose")
                if claim.quantity.direction and claim.when and len(pointed) == 1:  # "fell 7% in 2023"
                    paired = list(dict.fromkeys(paired + [o for o in members if _is_of(o, {claim.when.first - 1})]))
                yield Group(members, pointed, paired, items)


def _grouped(stated: list[Stated], named: list[Stated]) -> dict[_Key, list[Stated]]:
    found: dict[_Key, dict[object, Stated]] = defaultdict(dict)
    for one in sorted(stated, key=lambda one: bool(one.fact.calculation)):  # a row before what repeats its cell
        quantity, cell = one.quantity, one.cell
        if quantity.kind != "amount" or quantity.loose or one.implied or one.is_change:
            continue
        if cell:
            found[_Key("column", cell.column, one.fact.source, quantity.unit)].setdefault((cell.row, one.series), one)
            holder = one.fact.source if one.fact.calculation else one.fact.id
            found[_Key("row", cell.row, holder, quantity.unit)].setdefault(cell.column, one)
        if not cell or (is_money(quantity.unit) and one in named):
            found[_Key("prose", "", "", quantity.unit)].setdefault(one, one)
    return {key: list(members.values()) for key, members in found.items() if len(members) > 1}


def _of_series(claim: Mention, members: list[Stated]) -> list[Stated]:
    """Where each period has several rows, such as one for each country: those of the countries that are named."""
    shared = len({one.cell.row for one in members if one.cell and one.series}) < sum(bool(o.series) for o in members)
    names = _named(claim, [one.series for one in members if one.series]) if shared else ()
    return [one for one in members if one.series in names] or members


def _singled_out(claim: Mention, members: list[Stated]) -> list[Stated]:
    spread = Counter(term for one in members for term in one.labels)
    return [one for one in members if not one.cell and any(spread[term] == 1 for term in one.labels & claim.beside)]


def _is_of(stated: Stated, years: set[int]) -> bool:
    """The mean of a whole record is not the value of its first year."""
    return stated.when is not None and stated.when[0] in years and stated.when[1] - stated.when[0] < 10


def _named(claim: Mention, labels: list[str]) -> set[str]:
    """The labels that the sentence names by a word which not all of them have."""
    terms = {label: label_terms(label) for label in labels}
    terms = {label: own | {_HALVES[term] for term in own & _HALVES.keys()} for label, own in terms.items()}
    common = frozenset.intersection(*terms.values()) if len(terms) > 1 else frozenset()
    said = {label: found for label, own in terms.items() if (found := frozenset(claim.near.keys() & own - common))}
    ways = set(said.values())
    # "March 2025" names neither April 2025 nor March 2024.
    return {label for label, found in said.items() if not any(found < other for other in ways)}


def _paired(members: list[Stated], pointed: list[Stated], searched: bool) -> list[Stated]:
    if len(pointed) > 1 and (members[0].cell or len(members) > _PAIRED):
        return pointed[:_PAIRED]
    if len(members) <= (2 if searched else _PAIRED):
        return members
    cells = [one for one in members if not one.is_result] or members
    return list(dict.fromkeys([cells[0], *pointed, cells[-1]]))
