"""A text is in the contract's language and script."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from pressroom_agents.checks.body import Body
from pressroom_agents.checks.quotations import QUOTED
from pressroom_agents.language.words import HAN, language_of
from specs.names import Language
from specs.verdict import Problem

_NAMES: dict[Language, str] = {"en": "English", "zh-TW": "Traditional Chinese (Taiwan)"}
_HAN = re.compile(f"[{HAN}]")
_TITLES = re.compile(r"《[^《》]{1,100}》|〈[^〈〉]{1,100}〉|[(（][^()（）]{1,100}[)）]")
# Names and terms are borrowed freely. These words are what make a run of them English.
_GRAMMAR = re.compile(r"\b(?:the|an?|is|are|was|were|of|to|in|on|and|for|with|that|it|has|have|from|by|you|we)\b")
_HEADING_WORDS = re.compile(
    r"\b(?:introduction|overview|background|summary|conclusions?|outlook|getting started|next steps|takeaways"
    r"|how|why|what|the|and|of)\b",
    re.IGNORECASE,
)
# Big5 has no code for these, though Taiwan writes them.
_BEYOND_BIG5 = frozenset("酶肽腈吲哚嘧啶咔酰苷羰酞噻唑喹呋嗪嘞咯噔啉嘭咣粿")


def check_language(body: Body, language: Language, *, verbatim: bool = False) -> Iterator[Problem]:
    """Of text that is quoted `verbatim`, only the language as a whole can be asked."""
    whole = " ".join(statement.text for statement in body.statements)
    reason = f"Write this in {_NAMES[language]}."
    if _is_foreign(_own_words(whole) if not verbatim else whole, language):
        yield body.problem("language", body.statements[0].span, f"Write the whole section in {_NAMES[language]}.")
    elif not verbatim:
        for statement in body.statements:
            if body.block_of(statement).kind == "quote" and body.says(statement.text.strip()):
                continue
            words = _own_words(statement.text)
            is_heading = statement.kind == "heading" and not statement.cells
            if _is_foreign_label(words, language) if is_heading else _is_foreign(words, language):
                yield body.problem("language", statement.span, reason)
    if language == "zh-TW" and not verbatim:
        yield from check_script(body)


def check_script(body: Body) -> Iterator[Problem]:
    spans, characters = [], ""
    for statement in body.statements:
        text = QUOTED.sub(lambda found: "" if body.says(found[0][1:-1]) else found[0], statement.text)
        if found := simplified(text, (fact.text for fact in body.facts.values())):
            spans.append(statement.span)
            characters += found
    if spans:
        yield body.problem("language", spans[0], _script_reason(characters))


def _script_reason(characters: str) -> str:
    shown = "、".join(list(dict.fromkeys(characters))[:20])
    return f"Use Traditional characters throughout; these are Simplified: {shown}."


def simplified(text: str, sources: Iterable[str] = ()) -> str:
    """The Simplified characters of a text, less the odd one in a name that a Traditional source spells that way."""
    found = "".join(filter(_is_simplified, _HAN.findall(text)))
    names = "".join(odd for source in sources if len(odd := simplified(source)) <= 2) if found else ""
    return "".join(character for character in found if character not in names)


def label_fault(label: str, language: Language, sources: Iterable[str] = ()) -> str:
    """Why a title, a heading or a caption is not in the language and script, or "" if it is."""
    if _is_foreign_label(label, language):
        return f"Write this in {_NAMES[language]}."
    characters = simplified(label, sources) if language == "zh-TW" else ""
    return _script_reason(characters) if characters else ""


def _is_foreign_label(label: str, language: Language) -> bool:
    """One that is only a name is in every language."""
    if language == "en":
        return language_of(label) != "en" and not re.search("[A-Za-z]{3}", label)
    lower = len(re.findall(r"\b[a-z]{2,}\b", label))
    return not _HAN.search(label) and (bool(_HEADING_WORDS.search(label)) or (lower > 1 and label[:1].isupper()))


def _own_words(text: str) -> str:
    return _TITLES.sub(" ", QUOTED.sub(" ", text))


def _is_foreign(text: str, language: Language) -> bool:
    characters, words = len(_HAN.findall(text)), len(re.findall("[A-Za-z]{2,}", text))
    if language == "en":
        return characters >= 8 and characters > 3 * words
    return words >= 5 and words > 2 * characters and bool(_GRAMMAR.search(text))


@cache
def _is_simplified(character: str) -> bool:
    """In the mainland's character set and not in Taiwan's. So 里, 干, 台 and 后, which both have, are never faults."""
    return (
        bool(character.encode("gb2312", "ignore"))
        and not character.encode("cp950", "ignore")
        and character not in _BEYOND_BIG5
    )
