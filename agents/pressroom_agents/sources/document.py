"""One source, read."""

from specs.fact import Fact, Table
from specs.record import Record


class Document(Record):
    name: str
    title: str = ""
    facts: list[Fact] = []  # passages and code; a Library makes the facts of a table's rows when they are asked for
    tables: list[Table] = []
    notices: list[str] = []  # what was left out or may be misread, each with its place and its mend
