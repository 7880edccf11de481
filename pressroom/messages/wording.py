"""Wording a message for one language and place. Each language is a file in catalogues/, from code to wording."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from pressroom.messages.message import Message, Template, sentences

CATALOGUES = Path(__file__).with_name("catalogues")
LANGUAGES = ("en", "zh-TW")
_BETWEEN_SENTENCES = {"en": " ", "zh-TW": ""}
_LOCALE_SETTINGS = ("LC_ALL", "LC_MESSAGES", "LANG")
_SPACE_IN_CHINESE = re.compile(r"(?<=[\u3001-\uffef]) (?=[\u3001-\uffef])")
_DEEPEST = 5  # a value may be a message itself
_JOINTS = ("{0}: {1}", "{0}; {1}")  # these fit anyone's sentences, so they count only beside one of ours


class Wording:
    """`on_page` prefers the catalogue's [page] table, which has no command-line advice."""

    def __init__(self, language: str, on_page: bool) -> None:
        stored = tomllib.loads((CATALOGUES / f"{language}.toml").read_text(encoding="utf-8"))
        self._between = _BETWEEN_SENTENCES[language]
        self._worded: dict[str, str] = stored["sentences"] | stored["parts"] | (stored["page"] if on_page else {})
        # Where two templates fit, the one with more fixed words made the sentence.
        self._templates = sorted(map(Template, self._worded), key=lambda template: -len("".join(template.fixed)))

    def read(self, sentence: str) -> Message:
        """A sentence that no template made, such as a model's, is its own code."""
        found = (template.read(sentence) for template in self._templates)
        return next(filter(None, found), Message(sentence))

    def word(self, text: str, depth: int = _DEEPEST) -> str:
        pieces = {sentence: self._sentence(sentence, depth) for sentence in sentences(text)} if depth else {}
        if all(worded is None for worded in pieces.values()):
            return text
        said = ""
        for sentence in sentences(text):
            if (worded := pieces[sentence]) is None:
                said += f"{sentence} "
            elif worded:
                said += worded + self._between
        return self.spaced(said.strip())

    def spaced(self, text: str) -> str:
        """A Chinese wording leaves a space around each value, which only Latin letters and digits need."""
        return text if self._between else _SPACE_IN_CHINESE.sub("", text)

    def _sentence(self, sentence: str, depth: int) -> str | None:
        """None where the catalogue has no words for it."""
        message = self.read(sentence)
        if message.code not in self._worded:
            return None
        values = tuple(
            value if f"“{{{place}}}”" in message.code else self.word(value, depth - 1)
            for place, value in enumerate(message.values)
        )
        if message.code in _JOINTS and values == message.values:
            return None
        return str(Message(self._worded[message.code], values))


@cache
def wording(language: str, on_page: bool = False) -> Wording:
    return Wording(language, on_page)


def recognised(text: str) -> Message:
    """The code and values of a text's first sentence. Any catalogue but the English has every code."""
    return wording(LANGUAGES[-1]).read(next(iter(sentences(text)), ""))


def language_of_locale(environment: Mapping[str, str]) -> str:
    locale = next(filter(None, map(environment.get, _LOCALE_SETTINGS)), "")
    return "zh-TW" if locale.startswith("zh") else "en"
