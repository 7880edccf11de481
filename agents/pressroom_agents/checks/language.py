"""A text is in the script of the contract's language. Two languages of one script are for the reviewer's model."""

import re
from collections.abc import Iterable, Iterator

from pressroom_agents.checks.body import Body
from pressroom_agents.checks.quotations import QUOTED
from pressroom_agents.language.locale import Characters, Locale, locale_of
from pressroom_agents.language.words import HAN, HANGUL, KANA
from specs.names import Language
from specs.verdict import Problem

_HAN = re.compile(f"[{HAN}]")
_EAST_ASIAN = re.compile(f"[{HAN}{KANA}{HANGUL}]")
_LATIN_WORD = re.compile("[A-Za-z]{2,}")
# The letters that no sentence in a script goes without, for scripts other than Latin.
_OWN_LETTERS = {
    "Hant": _HAN,
    "Hans": _HAN,
    "Jpan": re.compile(f"[{HAN}{KANA}]"),
    "Kore": re.compile(f"[{HANGUL}]"),
    "Cyrl": re.compile("[\u0400-\u04ff]"),
    "Grek": re.compile("[\u0370-\u03ff]"),
}
_TITLES = re.compile(r"《[^《》]{1,100}》|〈[^〈〉]{1,100}〉|[(（][^()（）]{1,100}[)）]")
# Names and terms are borrowed freely. These words are what make a run of them English.
_GRAMMAR = re.compile(r"\b(?:the|an?|is|are|was|were|of|to|in|on|and|for|with|that|it|has|have|from|by|you|we)\b")
_HEADING_WORDS = re.compile(
    r"\b(?:introduction|overview|background|summary|conclusions?|outlook|getting started|next steps|takeaways"
    r"|how|why|what|the|and|of)\b",
    re.IGNORECASE,
)
_ODD_IN_A_NAME = 2  # a source with no more characters of the other set than this spells a name with them


def check_language(body: Body, language: Language, *, verbatim: bool = False) -> Iterator[Problem]:
    """Of text that is quoted `verbatim`, only the language as a whole can be asked."""
    locale = locale_of(language)
    whole = " ".join(statement.text for statement in body.statements)
    if _is_foreign(whole if verbatim else _own_words(whole), locale):
        yield body.problem("language", body.statements[0].span, f"Write the whole section in {locale.name}.")
    elif not verbatim:
        for statement in body.statements:
            if body.block_of(statement).kind == "quote" and body.says(statement.text.strip()):
                continue
            words = _own_words(statement.text)
            is_heading = statement.kind == "heading" and not statement.cells
            if _is_foreign_label(words, locale) if is_heading else _is_foreign(words, locale):
                yield body.problem("language", statement.span, f"Write this in {locale.name}.")
    if not verbatim:
        yield from check_script(body, language)


def check_script(body: Body, language: Language) -> Iterator[Problem]:
    locale = locale_of(language)
    if not locale.characters:
        return
    spans, characters = [], ""
    for statement in body.statements:
        text = QUOTED.sub(lambda found: "" if body.says(found[0][1:-1]) else found[0], statement.text)
        if found := _out_of_place(text, locale.characters, (fact.text for fact in body.facts.values())):
            spans.append(statement.span)
            characters += found
    if spans:
        yield body.problem("language", spans[0], _script_reason(characters, locale))


def label_fault(label: str, language: Language, sources: Iterable[str] = ()) -> str:
    """Why a title, a heading or a caption is not in the language and script, or "" if it is."""
    locale = locale_of(language)
    if _is_foreign_label(label, locale):
        return f"Write this in {locale.name}."
    characters = _out_of_place(label, locale.characters, sources) if locale.characters else ""
    return _script_reason(characters, locale) if characters else ""


def _script_reason(characters: str, locale: Locale) -> str:
    assert locale.characters
    shown = "、".join(list(dict.fromkeys(characters))[:20])
    return f"Use {locale.name} characters throughout; these are {locale.characters.other_name}: {shown}."


def _out_of_place(text: str, sets: Characters, sources: Iterable[str] = ()) -> str:
    """The characters of the other set, less the odd one in a name that a source spells that way."""
    found = [character for character in _HAN.findall(text) if _is_of_other_set(character, sets)]
    if not found:
        return ""
    names = "".join(odd for source in sources if len(odd := _out_of_place(source, sets)) <= _ODD_IN_A_NAME)
    return "".join(character for character in found if character not in names)


def _is_of_other_set(character: str, sets: Characters) -> bool:
    """So 里, 干, 台 and 后, which both Chinese sets have, are never faults."""
    if character in sets.allowed or character.encode(sets.own, "ignore"):
        return False
    return bool(character.encode(sets.other, "ignore"))


def _is_foreign_label(label: str, locale: Locale) -> bool:
    """One that is only a name is in every language."""
    own = _OWN_LETTERS.get(locale.script)
    if own is None:
        return bool(_EAST_ASIAN.search(label)) and not re.search("[A-Za-z]{3}", label)
    lower = len(re.findall(r"\b[a-z]{2,}\b", label))
    return not own.search(label) and (bool(_HEADING_WORDS.search(label)) or (lower > 1 and label[:1].isupper()))


def _own_words(text: str) -> str:
    return _TITLES.sub(" ", QUOTED.sub(" ", text))


def _is_foreign(text: str, locale: Locale) -> bool:
    words = len(_LATIN_WORD.findall(text))
    own = _OWN_LETTERS.get(locale.script)
    if own is None:
        characters = len(_EAST_ASIAN.findall(text))
        return characters >= 8 and characters > 3 * words
    return words >= 5 and words > 2 * len(own.findall(text)) and bool(_GRAMMAR.search(text))
