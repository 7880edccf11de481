"""What to call a row that is cited, of a source or of a query's result."""

import re
from itertools import takewhile

from specs.fact import Cell, Fact

YEAR = re.compile(r"(?:19|20)\d\d")


def name_of(fact: Fact) -> str:
    """Its label, unless that is a number and it has words; or the words that all the rows behind it share."""
    texts = [cell.text for cell in fact.cells if cell.value is None]
    label = next((cell.text for cell in fact.cells if cell.text == cell.row), "")
    named = (words for words in [label, *texts, *_shared(fact)] if _has_letters(words))
    is_measure = fact.query and label not in texts  # a result with no label is labelled by its first column
    return next(named, "" if is_measure or YEAR.fullmatch(label) else label)


def years_of(fact: Fact) -> list[str]:
    """Those that stand before its first measure. Further on, 2057 may as well be a count."""
    keys = takewhile(lambda cell: cell.value is None or _is_year(cell), fact.cells)
    return [cell.text for cell in keys if _is_year(cell)]


def _is_year(cell: Cell) -> bool:
    return bool(YEAR.fullmatch(cell.text)) and not cell.unit


def _has_letters(words: str) -> bool:
    return any(character.isalpha() for character in words)


def _shared(fact: Fact) -> list[str]:
    whole = [rows for rows in fact.query.behind if rows.count == len(rows.cells)] if fact.query else []
    return [column[0] for rows in whole for column in zip(*rows.cells, strict=True) if len(set(column)) == 1]
