"""What a footnote says: the source and place and, in full, the words or cells that were used and the working."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from pressroom_agents.formats.places import where
from pressroom_agents.language.locale import Locale
from pressroom_agents.language.wording import Wording
from pressroom_agents.markdown.tree import Node, linkable, text_node
from pressroom_agents.sources.tabular.tables import shown
from specs.fact import Calculation, Cell, Fact
from specs.text import Formula

_SPELLED_OUT = range(3, 7)  # a long calculation keeps only its two end cells, so two need not be all of them
_MOST_ROWS = 4  # whose cells are spelled out
_MOST_FORMULAS = 3
_SIGNS = str.maketrans({"*": "×", "/": "÷", "-": "−"})
_LITERAL = re.compile(r"\d+\.\d+")


@dataclass(frozen=True)
class Use:
    """What the article made of the facts that it cites in one place."""

    text: str  # of the paragraph or the row
    confirmed: Sequence[Cell]  # the cells that bear out its figures, which it may have rounded
    formulas: Sequence[Formula]


def footnote(fact: Fact, words: Wording) -> list[Node]:
    """All that a fact holds, for the requester: its source, its place, and then its words."""
    source = text_node(words.stated[fact.source]) if fact.source in words.stated else _source(fact)
    return [source, text_node(_place([fact], words) + words.colon), *_quote(fact, words)]


def short_note(facts: list[Fact], words: Wording) -> list[Node]:
    if _is_search(facts[0]):
        return [text_node(words.searched)]
    return [_source(facts[0]), text_node(_place(facts, words))]


def full_note(facts: list[Fact], use: Use, locale: Locale) -> list[Node]:
    """Several facts share one only where they come from one table."""
    fact, words = facts[0], locale.words
    if fact.kind == "row" or len(facts) > 1:
        said = [text_node(_rows(facts, use, locale))]
    elif fact.kind == "search":
        said = [text_node(words.no_rows if fact.query else "")]
    else:
        said = _quote(fact, words)
    nodes = short_note(facts, words)
    if any(node.text for node in said):
        nodes += [text_node(words.colon), *said]
    if working := _working(facts, use.formulas, locale):
        nodes.append(text_node(words.calculated.format(working)))
    return nodes


def _is_search(fact: Fact) -> bool:
    return fact.kind == "search" and not fact.query


def _source(fact: Fact) -> Node:
    name = text_node(fact.source)
    if linkable(fact.source):
        return Node("link", children=[Node("raw", text=name.text)], info=fact.source)
    return name


def _place(facts: list[Fact], words: Wording) -> str:
    place = where(facts, words)
    said = words.comma + place if place else ""
    if (newer := facts[0].superseded_by) is not None:
        said += words.aside.format(words.superseded.format(newer) if newer else words.outdated)
    if any(fact.scanned for fact in facts):
        said += words.aside.format(words.scanned)
    return said


def _rows(facts: list[Fact], use: Use, locale: Locale) -> str:
    if len(facts) > _MOST_ROWS:
        return ""
    words = locale.words
    numbers = _numbers(use.text, locale.decimal, locale.group)
    for formula in use.formulas:
        numbers |= _numbers(formula.expression, ".", "")
    rows = []
    for fact in facts:
        used = [cell for cell in fact.cells if _is_used(cell, use, numbers)]
        rows.append(words.semicolon.join(_cell(cell, fact, words) for cell in used))
    return " | ".join(filter(None, rows))


def _cell(cell: Cell, fact: Fact, words: Wording) -> str:
    column = cell.column.replace("_", " ") if fact.query else cell.column
    return column + words.colon + shown(cell.text, cell.unit)


def _is_used(cell: Cell, use: Use, numbers: set[float]) -> bool:
    if cell in use.confirmed:
        return True
    if cell.value is not None:
        return abs(cell.value) in numbers
    return bool(re.search(rf"(?<![A-Za-z\d]){re.escape(cell.text)}(?![A-Za-z\d])", use.text, re.IGNORECASE))


def _numbers(text: str, decimal: str, group: str) -> set[float]:
    found = set()
    for written in re.findall(rf"\d+(?:[{re.escape(decimal + group)}]\d+)*", text):
        with suppress(ValueError):  # a version, or a date
            found.add(float(written.replace(group, "").replace(decimal, ".")))
    return found


def _working(facts: list[Fact], formulas: Sequence[Formula], locale: Locale) -> str:
    steps = []
    counts = [sum(rows.count for rows in fact.query.behind) for fact in facts if fact.query]
    if len(facts) == 1 and counts and counts[0] > 1:
        steps.append(locale.words.from_rows.format(locale.number(counts[0])))
    if len(facts) > 1:
        worked = dict.fromkeys(
            (each.operation, each.cells[0].column) for fact in facts if (each := fact.calculation) and each.cells
        )
        named = locale.words.operations
        steps += [named[operation].format(column) for operation, column in worked if operation in named]
    for formula in formulas[:_MOST_FORMULAS]:
        arithmetic = formula.expression.replace("**", "^").translate(_SIGNS)
        arithmetic = _LITERAL.sub(lambda number: number[0].replace(".", locale.decimal), arithmetic)
        steps.append(f"{arithmetic} → {formula.figure}")
    if len(formulas) > _MOST_FORMULAS:
        steps.append("…")
    return locale.words.semicolon.join(steps)


def _quote(fact: Fact, words: Wording) -> list[Node]:
    if fact.kind == "code":
        lines = [line for line in fact.text.splitlines() if line.strip() and not line.startswith(("```", "~~~"))]
        return [Node("code", text=text_node("".join(lines[:1])).text.strip()), text_node(" …" * (len(lines) > 1))]
    said = fact.text
    if fact.kind == "derived" and 0 < len(cells := [c for c in fact.cells if c.text != c.row]) <= 2:
        # Our own sentence about a table is no evidence for itself, so the cells are given where they are few.
        said = "; ".join(f"{cell.column} ({cell.row}): {shown(cell.text, cell.unit)}" for cell in cells)
    if fact.calculation and fact.calculation.cells:
        return [text_node(said + words.calculated.format(formula_of(fact.calculation, words)))]
    return [text_node(words.quoted.format(fact.text) if fact.kind == "passage" else said)]


def formula_of(calculation: Calculation, words: Wording) -> str:
    values = [f"({cell.text})" if cell.text.startswith(("-", "−")) else cell.text for cell in calculation.cells]
    first, last, column = values[0], values[-1], calculation.cells[0].column
    few = len(values) in _SPELLED_OUT
    total = " + ".join(values) if few else words.operations["sum"].format(column)
    match calculation.operation:
        case "change":
            return f"{last} − {first}"
        case "percent_change":
            return f"({last} − {first}) ÷ {first} × 100"
        case "ratio":
            return f"{first} ÷ {last}"
        case "share":
            return f"{first} ÷ ({total}) × 100"
        case "sum":
            return total
        case "mean" if few:
            return f"({total}) ÷ {len(values)}"
        case operation:
            return words.operations[operation].format(column)
