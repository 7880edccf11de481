"""CSV and TSV, with any of the usual separators."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from io import StringIO
from itertools import islice

from pressroom_agents.sources.blocks import Block, Grid, Source
from pressroom_agents.sources.encoding import decode
from pressroom_agents.sources.tabular.grid import check_size
from specs import limits
from specs.errors import BadInput

_SEPARATORS = "\t;|,"  # on a tie the first wins, as commas also stand inside numbers
_DECLARED = re.compile(r'"?sep=(.)"?\n')
csv.field_size_limit(limits.FILE_BYTES)


def blocks(source: Source) -> Iterator[Block]:
    name, data = source.name, source.data
    text = decode(data, name)
    if declared := _DECLARED.match(text):
        separator, text = declared[1], text[declared.end() - 1 :]
    else:
        separator = max(_SEPARATORS, key=lambda each: _regularity(text[:100_000], each))
    rows, cells = [], 0
    for row in csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True):
        check_size(name, cells := cells + (len(row) or 1))
        rows.append(row)
    if rows and rows[-1] and rows[-1][-1].endswith("\n") and text.count('"') % 2:
        raise BadInput(f"{name}, row {len(rows)}: a quotation mark is never closed. Close or remove it.")
    yield Grid(rows, "", decimal="either" if separator == ";" else "usually point")


def _regularity(sample: str, separator: str) -> int:
    """How many of the first rows this separator cuts into the same number of cells.

    csv.Sniffer gives up on files with title rows, and takes a decimal comma for the separator.
    """
    rows = islice(csv.reader(StringIO(sample), delimiter=separator, skipinitialspace=True), 200)
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)
