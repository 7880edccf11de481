"""Tables of the like quantities that passages state in prose, so that they can be charted."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from pressroom_agents.language.numbers.units import read_unit
from pressroom_agents.language.words import language_of
from pressroom_agents.sources.document import PATH_MARK
from pressroom_agents.sources.tabular.enumerations import Enumeration, enumerations
from specs.fact import Column, Fact, Row, Table

_AFTER_NUMBER = re.compile(r"\d ?[萬億]? ?((?:平方|立方)?(?:公[頃里尺斤噸升分克]|毫[米克升]))")
_HEADINGS = {"en": ("Item", "Year", "Value"), "zh-TW": ("項目", "年份", "數值")}


class ProseTable(NamedTuple):
    table: Table
    facts: list[Fact]  # the one that states each row


def stated_tables(facts: Sequence[Fact]) -> list[ProseTable]:
    """Those within a sentence, and those that run through the sentences or items of a paragraph."""
    passages = {fact.id: fact for fact in facts if fact.kind == "passage"}.values()
    found: list[ProseTable] = []
    for _, group in groupby(sorted(passages, key=lambda f: (f.source, f.order)), lambda f: (f.source, f.paragraph)):
        rest = []
        for fact in group:
            own = list(_tables([fact]))
            found += own
            rest += [] if own else [fact]
        # Two sentences with a number each are too often about different things.
        found += [each for each in _tables(rest) if len(each.facts) > 2] if len(rest) > 2 else []
    return found


def _tables(facts: list[Fact]) -> Iterator[ProseTable]:
    ends = list(accumulate(len(fact.text) + 1 for fact in facts))
    for listed in enumerations("\n".join(fact.text for fact in facts)):
        stating = [facts[bisect_right(ends, item.quantity.span[0])] for item in listed.items]
        yield ProseTable(_table(listed, stating[0]), stating)


def _as_written(unit: str, fact: Fact) -> str:
    """公頃 is read as ha, and a Chinese reader should see 公頃 again."""
    written = (word for word in _AFTER_NUMBER.findall(fact.text) if unit.isascii() and read_unit(word) == (unit, 1))
    return next(written, unit) if unit else unit


def _table(listed: Enumeration, fact: Fact) -> Table:
    item, year, value = _HEADINGS[language_of(fact.text)]
    years = all(each.label.isdecimal() for each in listed.items) and listed.dated
    columns = [
        Column(name=year if listed.dated else item, kind="year" if years else "text"),
        Column(name=listed.subject or value, unit=_as_written(listed.unit, fact), kind="number"),
    ]
    rows = [
        Row(
            number=number,
            cells=[each.label, f"{each.quantity.value:,.15g}"],
            values=[float(each.label) if years else None, each.quantity.value],
        )
        for number, each in enumerate(listed.items, 1)
    ]
    title = listed.subject or fact.context.rpartition(PATH_MARK)[2]
    return Table(source=fact.source, place=fact.place, title=title, columns=columns, rows=rows)
