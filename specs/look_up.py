"""What an agent asked of the sources, kept so that a corrected source can be asked the same."""

from specs.record import Record


class LookUp(Record):
    """One of: words to search for, a file to read (near some words), or a query."""

    search: str = ""
    read: str = ""
    near: str = ""
    sql: str = ""


class Found(Record):
    asked: LookUp
    facts: list[str] = []  # their ids
    error: str = ""
