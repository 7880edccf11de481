"""What Unicode's locale data (CLDR) says of a language: its tag, name, script and numbers."""

import unicodedata
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import cache

from babel import Locale, UnknownLocaleError
from babel.core import get_global, parse_locale
from babel.localedata import locale_identifiers
from babel.numbers import get_decimal_symbol, get_group_symbol

from specs.names import Language

# Chinese goes by region in our tags, and plain "Chinese" has always meant Traditional here.
_SHORT_NAMES = {
    "繁中": "zh-TW",
    "繁體": "zh-TW",
    "正體": "zh-TW",
    "正體中文": "zh-TW",
    "简中": "zh-CN",
    "简体": "zh-CN",
}
_TAGS = {"zh": "zh-TW", "zh-Hant": "zh-TW", "zh-Hant-TW": "zh-TW", "zh-Hans": "zh-CN", "zh-Hans-CN": "zh-CN"}
_NAMING = ("en", "zh_Hant", "zh_Hans", "ja", "de")  # whose names for other languages are understood


@dataclass(frozen=True)
class Description:
    language: str
    script: str
    name: str
    decimal: str
    group: str


def describe(tag: Language) -> Description | None:
    locale = _locale(tag)
    if locale is None:
        return None
    language, script = language_and_script(tag)
    name = locale.get_display_name("en") or tag
    return Description(language, script, name, get_decimal_symbol(locale), get_group_symbol(locale))


def language_and_script(tag: Language) -> tuple[str, str]:
    language, region, script, *_ = parse_locale(tag, sep="-")
    likely = get_global("likely_subtags")
    fullest = likely.get(f"{language}_{region}") or likely.get(language) or language
    return language, script or parse_locale(fullest)[2] or "Zzzz"


def language_name(tag: Language) -> str:
    return str(Locale("en").languages.get(tag, tag))


def script_name(script: str) -> str:
    return str(Locale("en").scripts.get(script, script))


def number(value: Decimal | float, places: int, tag: Language) -> str:
    locale = _locale(tag)
    assert locale  # a `Locale` is made only of a language that is known
    whole, _, fraction = f"{_rounded(value, places):f}".partition(".")
    grouped = locale.decimal_formats[None].apply(Decimal(whole), locale)
    return f"{grouped}{get_decimal_symbol(locale)}{fraction}" if fraction else grouped


def scale_words(tag: Language) -> dict[str, float]:
    """In lower case, with their sizes: "mio.", "millionen" and "milliarden" in German."""
    locale = _locale(tag)
    words = {}
    for length in ("short", "long"):
        for patterns in locale.compact_decimal_formats.get(length, {}).values() if locale else ():
            for size, pattern in patterns.items():
                word = pattern.suffix[0].replace("'", "").strip().casefold()
                if len(word) > 1 and pattern.pattern.count("0") == 1:
                    words[word] = words[word.rstrip(".")] = float(size)
    return words


def tag_of(spelled: str) -> Language | None:
    """The tag that a person means by a tag or a language's name: de_de, German, Deutsch, 日文."""
    spelled = spelled.strip()
    try:
        language, region, script, *_ = parse_locale(spelled.replace("_", "-"), sep="-")
    except ValueError:
        language = region = script = ""
    tag = "-".join(filter(None, [get_global("language_aliases").get(language, language), script, region]))
    if not _locale(tag):
        name = unicodedata.normalize("NFKC", spelled).casefold()
        tag = _names().get(name) or _own_names().get(name, "")
    return _TAGS.get(tag, tag) or None


def _rounded(value: Decimal | float, places: int) -> Decimal:
    scaled = Decimal(str(value)).scaleb(places).to_integral_value(ROUND_HALF_UP)
    return Decimal(f"{scaled.scaleb(-places):.{places}f}") if scaled else Decimal(f"{0:.{places}f}")


@cache
def _locale(tag: str) -> Locale | None:
    """A region that CLDR does not pair with the language (de-US) gets the language's own numbers."""
    for candidate in (tag, tag.rpartition("-")[0]):
        try:
            return Locale.parse(candidate, sep="-")
        except (UnknownLocaleError, ValueError):
            continue
    return None


@cache
def _names() -> dict[str, str]:
    names = dict(_SHORT_NAMES)
    for naming in _NAMING:
        for code, name in Locale.parse(naming).languages.items():
            names[name.casefold()] = code.replace("_", "-")
        for code in ("zh_Hant", "zh_Hans"):
            both = f"{Locale.parse(naming).languages['zh']} ({Locale.parse(naming).scripts[code[3:]]})"
            names[both.casefold()] = code.replace("_", "-")
    return names


@cache
def _own_names() -> dict[str, str]:
    codes = (code for code in locale_identifiers() if "_" not in code)
    return {(Locale(code).get_language_name() or code).casefold(): code for code in codes}
