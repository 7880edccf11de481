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

    def _named(self, found: re.Match[str]) -> str:
        kind = "page" if found[1].endswith(".") else found[1].removesuffix("s")
        return self.places[kind].format(found[2].replace(" and ", ", "))
