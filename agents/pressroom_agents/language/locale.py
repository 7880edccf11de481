"""Everything that depends on a language: from its file in tables/, and from CLDR for its script and numbers."""

import tomllib
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from pressroom_agents.language import cldr
from pressroom_agents.language.fonts import BY_SCRIPT, FONTS, Font
from pressroom_agents.language.wording import Wording
from specs.errors import Blocked
from specs.names import Engine, Language

_TABLES = Path(__file__).with_name("tables")
_NO_TABLE = "und"


class Characters(BaseModel):
    """A Han character is out of place if the `other` character set has it and the language's `own` does not."""

    own: str
    other: str
    other_name: str
    allowed: str = ""


class Abbreviations(BaseModel):
    """Full stops that end no sentence."""

    never_last: frozenset[str] = frozenset()
    units: frozenset[str] = frozenset()  # those of `never_last` that are a unit after an amount: 11,990 Mt.
    before_numbers: frozenset[str] = frozenset()
    after_ordinals: tuple[str, ...] = ()  # where a stop makes a number an ordinal: 3. Oktober


class Locale(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    tag: Language
    table: str  # the file that serves it: "de" for de-CH
    name: str  # in English
    instruction: str = ""  # what a model is told beside the name
    script: str  # ISO 15924
    unit: Literal["words", "characters"]  # what a length counts
    units_per_word: float  # as many as say what one English word does
    tokens_per_unit: float
    default_length: dict[str, int]  # by kind of job
    decimal: str
    group: str
    scales: list[tuple[int, str]]  # powers of ten, the largest first, and what follows a number to mean each
    characters: Characters | None = None
    abbreviations: Abbreviations = Abbreviations()
    words: Wording
    figure_words: dict[str, str]
    quote: dict[str, str] = {}  # the quote engine's own words. It writes only languages that have them

    @property
    def prompt_name(self) -> str:
        return f"{self.name} {self.instruction}".strip()

    @property
    def wide(self) -> bool:
        """Whether it is set in full-width characters, with no spaces between words."""
        return self.unit == "characters"

    @property
    def font(self) -> Font:
        return BY_SCRIPT[self.script]

    @property
    def fonts(self) -> tuple[Font, ...]:
        """Its own, then those for names in other scripts."""
        return tuple(dict.fromkeys([self.font, *FONTS]))

    @property
    def notice(self) -> str:
        """What the requester must be told about this language, if anything."""
        if self.table != _NO_TABLE:
            return ""
        return (
            f"Pressroom has no wording of its own in {self.name}. Figures and sources are labelled with numbers and "
            "signs, and a sentence that it must add, such as a draft's notice or “AI-generated image”, is in English."
        )

    def length(self, english_words: int) -> int:
        """A length in English words, in this language's unit."""
        return round(english_words * self.units_per_word)

    def number(self, value: Decimal | float, places: int = 0) -> str:
        """Grouped, and rounded or padded to that many decimal places: 1.234,50 in German."""
        return cldr.number(value, places, self.tag).replace("-", "−")


@cache
def locale_of(language: Language) -> Locale:
    known = cldr.describe(language)
    if known is None:
        name = cldr.language_name(language)
        raise Blocked(f"Pressroom cannot write “{name}”: it knows neither the script nor the numbers of that language.")
    table = _table_for(known)
    values = _read(table)
    if table == _NO_TABLE:
        values = _over(_read("en"), values) | {"quote": {}}
    if table != language:
        values = values | {"name": known.name, "instruction": ""}
    return Locale(tag=language, table=table, script=known.script, decimal=known.decimal, group=known.group, **values)


def served(language: Language, engine: Engine) -> Language:
    """The tag that a job in this language is written under. Raises `Blocked`, naming a language that cannot be."""
    locale = locale_of(language)
    if locale.script not in BY_SCRIPT:
        script = cldr.script_name(locale.script)
        raise Blocked(f"Pressroom cannot write {locale.name}: it has no font for the {script} script.")
    if engine == "model":
        return language
    if not locale.quote:
        raise Blocked(f"Writing in {locale.name} needs a model. Set one up, or ask for English or Traditional Chinese.")
    return locale.table


def tabled() -> list[Language]:
    """The languages that have a table of their own."""
    return sorted(path.stem for path in _TABLES.glob("*.toml") if path.stem != _NO_TABLE)


@cache
def abbreviations() -> Abbreviations:
    """Those of all languages, since a source's is not known."""
    tables = [_read(tag).get("abbreviations", {}) for tag in tabled()]
    merged = {key: [word for table in tables for word in table.get(key, [])] for key in Abbreviations.model_fields}
    return Abbreviations.model_validate(merged)


def _table_for(wanted: cldr.Description) -> str:
    for tag in tabled():
        if cldr.language_and_script(tag) == (wanted.language, wanted.script):
            return tag
    return _NO_TABLE


@cache
def _read(table: str) -> dict[str, Any]:
    return tomllib.loads((_TABLES / f"{table}.toml").read_text(encoding="utf-8"))


def _over(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    merged = base | changes
    for key, value in changes.items():
        if isinstance(value, dict) and key in base:
            merged[key] = _over(base[key], value)
    return merged
