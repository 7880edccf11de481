"""What the quote engine says in its own words: `[quote]` in a language's table."""

from pressroom_agents.language.locale import locale_of
from specs.names import Language


def say(language: Language, what: str, /, *values: object, **named: str) -> str:
    template = locale_of(language).quote[what]
    text = template.format(*values, **named)
    opens_with_a_name = template.startswith(("{name}", "{how}")) and template.endswith(".")
    return text[:1].upper() + text[1:] if opens_with_a_name else text


def words_for(language: Language, what: str) -> list[str]:
    """One of the table's closed lists."""
    return locale_of(language).quote[what].split()
