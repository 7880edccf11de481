"""What the quote engine says in its own words: `[quote]` in a language's table."""

from pressroom_agents.language.locale import locale_of
from specs.names import Language


def say(language: Language, what: str, *values: object) -> str:
    return locale_of(language).quote[what].format(*values)
