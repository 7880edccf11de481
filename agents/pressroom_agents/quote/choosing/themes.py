"""The words that go with common subjects, so that "transport" finds a passage about buses."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

from pressroom_agents.language.words import terms

Phrase = frozenset[str]  # a text holds the phrase if it holds all of these terms


class Theme(NamedTuple):
    heading: str
    names: tuple[Phrase, ...]
    related: tuple[Phrase, ...]


@cache
def themes() -> list[Theme]:
    lines = files(__package__).joinpath("themes.txt").read_text("utf-8").splitlines()
    halves = [line.split(" : ") for line in lines if not line.startswith("#")]
    return [Theme(names.split()[0], _phrases(names), _phrases(related)) for names, related in halves]


def _phrases(words: str) -> tuple[Phrase, ...]:
    return tuple(dict.fromkeys(filter(None, (frozenset(terms(word.replace("_", " "))) for word in words.split()))))
