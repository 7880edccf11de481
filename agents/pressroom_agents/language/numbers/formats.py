"""Numbers in a language's own format, such as 10.065,5 Millionen, put as the reader of numerals expects them."""

import re
from dataclasses import dataclass
from functools import cache

from specs.names import Language

_SPACES = " \xa0\u202f"
_HIDDEN = "\1"  # in place of a scale word
_PLAIN = ("en", "zh", "ja")  # their digits and scale words are the reader's own


@dataclass(frozen=True)
class _Format:
    number: re.Pattern[str]
    marks: dict[int, str]
    scales: dict[str, float]


def standardised(text: str, language: Language) -> tuple[str, dict[int, tuple[float, int]]]:
    """A text of the same length; and for each figure's end that a scale word follows, that scale and its end."""
    text = re.sub(r"(?<=[０-９])，(?=[０-９]{3}(?![０-９]))", ",", text)
    if language.partition("-")[0] in _PLAIN:
        return text, {}
    form, scales = _format(language), {}

    def rewritten(found: re.Match[str]) -> str:
        if found["scale"]:
            scales[found.end("figure")] = form.scales[found["scale"].casefold()], found.end()
        return found["figure"].translate(form.marks).ljust(len(found[0]), _HIDDEN)

    return form.number.sub(rewritten, text), scales


@cache
def _format(language: Language) -> _Format:
    from pressroom_agents.language import cldr
    from pressroom_agents.language.locale import locale_of

    locale = locale_of(language)
    groups = {"’": "’'", "\xa0": _SPACES, "\u202f": _SPACES}.get(locale.group, locale.group)
    scales = cldr.scale_words(language)
    decimal, words = re.escape(locale.decimal), "|".join(map(re.escape, sorted(scales, key=len, reverse=True)))
    figure = rf"(?:[1-9]\d{{0,2}}(?:[{re.escape(groups)}]\d{{3}}){{1,6}}|\d{{1,24}})(?:{decimal}\d{{1,24}})?"
    number = rf"(?<![\d.,])(?P<figure>{figure})(?![.,]?\d)(?:[{_SPACES}]?(?P<scale>{words or '(?!)'})(?!\w))?"
    marks = str.maketrans({locale.decimal: "."} | dict.fromkeys(groups, ","))
    return _Format(re.compile(number, re.IGNORECASE), marks, scales)
