"""The words that we add to an article, in its language."""

import re

from pydantic import BaseModel, ConfigDict

_PLACE = re.compile(
    r"(?:^|(?<=[,;(] )|(?<=[，（]))(pp?\.|(?:page|line|row|slide|paragraph|table)s?) (\d+(?:(?:[-–]| and )\d+)?)\b"
)


class Wording(BaseModel):
    """The `[words]` of a language's table."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    colon: str
    comma: str
    semicolon: str
    space: str  # between sentences
    quoted: str
    aside: str
    figure: str
    source: str
    sources: str
    notes: str
    stated: dict[str, str]
    calculated: str
    operations: dict[str, str]
    superseded: str
    outdated: str
    generated: dict[str, str]
    drafts: dict[str, str]  # by outcome, and "running"
    unfinished: str
    quote_engine: str
    quote_edited: str
    searched: str
    no_rows: str
    from_rows: str
    scanned: str
    unsourced: str
    unverified: str
    no_font: str
    untitled: dict[str, str]
    pictures: dict[str, str]  # captions, by how the picture was made
    places: dict[str, str] = {}

    def place(self, place: str) -> str:
        """Readers name places in English: "p. 3", "Sheet1, rows 2-9"."""
        if not self.places:
            return place
        return _PLACE.sub(self._named, place).replace(", ", self.comma)

    def numbered(self, unit: str, runs: list[tuple[int, int]]) -> str:
        """From each run's first number and its last: "rows 2–5, 9"."""
        numbers = [str(first) if first == last else f"{first}–{last}" for first, last in runs]
        return self._unit(unit, ", ".join(numbers))

    def credit(self, names: str) -> str:
        return self.colon.join(filter(None, [self.source, names])) if names else ""

    def _named(self, found: re.Match[str]) -> str:
        unit = "page" if found[1].endswith(".") else found[1].removesuffix("s")
        return self._unit(unit, found[2].replace(" and ", ", "))

    def _unit(self, unit: str, numbers: str) -> str:
        own = unit if numbers.isdigit() else f"{unit}s"
        return (self.places.get(own) or self.places.get(unit) or own + " {}").format(numbers)
