"""The phrases that code puts on a figure or under it: `[figure_words]` in each language's table."""

from pressroom_agents.language.locale import locale_of
from specs.names import Language


def say(language: Language, phrase: str, *parts: str) -> str:
    return locale_of(language).figure_words[phrase].format(*parts)


def listed(names: list[str], language: Language) -> str:
    return say(language, "and").join(filter(None, [say(language, "comma").join(names[:-1]), names[-1]]))


def as_sentences(parts: list[str], language: Language) -> str:
    closed = (part if part.endswith(("?", "？", "。", ".")) else part + say(language, "stop") for part in parts if part)
    return say(language, "space").join(closed)
