"""Wording a message for one language and place. Each language is a file in catalogues/, from code to wording."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from pressroom.messages.message import Message, Template, sentences

CATALOGUES = Path(__file__).with_name("catalogues")
LANGUAGES = ("en", "zh-TW")
_BETWEEN_SENTENCES = {"en": " ", "zh-TW": ""}
_LOCALE_SETTINGS = ("LC_ALL", "LC_MESSAGES", "LANG")
_DEEPEST = 3  # a value may be a message itself


class Wording:
    """`on_page` prefers the catalogue's [page] table, which has no command-line advice."""

    def __init__(self, language: str, on_page: bool) -> None:
        stored = tomllib.loads((CATALOGUES / f"{language}.toml").read_text(encoding="utf-8"))
        self._between = _BETWEEN_SENTENCES[language]
        self._worded: dict[str, str] = stored["everywhere"] | (stored["page"] if on_page else {})
        # Where two templates fit, the one with more fixed words made the sentence.
        self._templates = sorted(map(Template, self._worded), key=lambda template: -len("".join(template.fixed)))

    def read(self, sentence: str) -> Message:
        """A sentence that no template made, such as a model's, is its own code."""
        found = (template.read(sentence) for template in self._templates)
        return next(filter(None, found), Message(sentence))

    def word(self, text: str, depth: int = _DEEPEST) -> str:
        messages = [self.read(sentence) for sentence in sentences(text)]
        if not depth or not any(message.code in self._worded for message in messages):
            return text
        said = ""
        for message in messages:
            if message.code not in self._worded:
                said += f"{message} "
            elif self._worded[message.code]:
                said += self._fill(message, depth) + self._between
        return said.strip()

    def _fill(self, message: Message, depth: int) -> str:
        values = [
            value if f"“{{{place}}}”" in message.code else self.word(value, depth - 1)
            for place, value in enumerate(message.values)
        ]
        return str(Message(self._worded[message.code], tuple(values)))


@cache
def wording(language: str, on_page: bool = False) -> Wording:
    return Wording(language, on_page)


def recognised(text: str) -> Message:
    """The code and values of a text's first sentence. Any catalogue but the English has every code."""
    return wording(LANGUAGES[-1]).read(next(iter(sentences(text)), ""))


def language_of_locale(environment: Mapping[str, str]) -> str:
    locale = next(filter(None, map(environment.get, _LOCALE_SETTINGS)), "")
    return "zh-TW" if locale.startswith("zh") else "en"
