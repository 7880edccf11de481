"""Reads units and currencies, with their case, and converts one to another."""

import re
from functools import cache, lru_cache
from typing import Any

from pressroom_agents.language.numbers.numerals import SCALES, han_value
from pressroom_agents.language.numbers.unit_names import ALSO_WRITTEN, FAMILIES, MEANINGS

_UNITS = {symbol: unit for units in FAMILIES.values() for symbol, unit in units.items()}
_FAMILY = {symbol: family for family, units in FAMILIES.items() for symbol in units}
_ABBREVIATED_SCALES = {"k": 1e3, "m": 1e6, "mn": 1e6, "mm": 1e6, "b": 1e9, "bn": 1e9, "tn": 1e12, "t": 1e12}


def _spellings(names: str) -> set[str]:
    found = {name.lower() for name in names.split("|") if name}
    found |= {name.replace("metre", "meter").replace("litre", "liter") for name in found}
    return found | {f"{name}s" for name in found if name.isascii()}


_BY_NAME = {name: symbol for symbol, unit in _UNITS.items() for name in _spellings(unit.names)}
_BY_SYMBOL = {
    written: symbol
    for symbol, unit in _UNITS.items()
    for written in f"{symbol}|{unit.symbols}|{ALSO_WRITTEN.get(symbol, '')}".split("|")
    if written
}


def _pattern(written: str) -> str:
    escaped = re.escape(written) if written in _BY_SYMBOL and written not in _BY_NAME else f"(?i:{re.escape(written)})"
    if len(written) == 1 and written.isascii() and written.isupper():
        return escaped + r"(?![A-Za-z\d-]|\.[A-Z])"  # not a V8, an A-class or an initial
    if written[-1].isascii() and written[-1].isalpha():
        return escaped + "(?:(?![A-Za-z])|(?=CO[2₂]))"
    return escaped


_ANY = "|".join(map(_pattern, sorted({*_BY_NAME, *_BY_SYMBOL}, key=lambda written: (-len(written), written))))
_UNIT = re.compile(rf"[ \xa0\u202f-]?(?:(?:full|more|extra|consecutive|straight) )?({_ANY})")
_COLUMN_UNIT = re.compile(r" (?:US)?[$€£](?:['’]?000|[mk]\b|bn\b)")  # "2019 €m" is a year above a unit
_IN_LABEL = re.compile(rf"(?<![A-Za-z.'’])({_ANY})")
_UNKNOWN = re.compile(r"[ \xa0\u202f]?([a-zµμ]{0,2}[A-Z][A-Za-z]{0,2}(?<![A-Z][a-z]{2}))(?![A-Za-z\d-])")
_CURRENCY = re.compile(
    r"((?:(?<![A-Za-z])(?:US|NT|HK|CA|AU|[CASR]))?\$|[€£¥￥₹₩₽]"
    r"|\b(?:USD|EUR|GBP|JPY|TWD|NTD|CNY|RMB|HKD|INR|KRW|CHF|CAD|AUD|SGD|BRL|RUB)|新?[台臺]幣|美金|人民幣) ?$"
)
_ABBREVIATED = re.compile(r"(?: ?(bn|mn|tn)|(mm|[kmbt])|(?-i: ([MB])))(?![a-z0-9/²³Ω])", re.IGNORECASE)
_HEADING_SCALE = re.compile(
    rf"\b({'|'.join(SCALES)})s?\b|(?<![每分])([十百千]?[萬億万]|千(?![克瓦米]))|[$€£] ?([kmb])n?\b|(['’]000)",
    re.IGNORECASE,
)


def unit_at(text: str, position: int) -> tuple[str, int]:
    """The unit that is written at a position, and where it ends."""
    found = None if _COLUMN_UNIT.match(text, position) else _UNIT.match(text, position)
    return (_symbol(found[1]), found.end()) if found else ("", position)


def unknown_unit_at(text: str, position: int) -> str:
    """What is written like a unit's symbol there, such as IU or dB, and is none that we know."""
    found = _UNKNOWN.match(text, position)
    return found[1] if found else ""


def currency_before(text: str, position: int) -> tuple[str, int]:
    """The currency that is written just before a position, and where it starts."""
    found = _CURRENCY.search(text, max(0, position - 5), position)
    return (_symbol(found[1]), found.start()) if found else ("", position)


def abbreviated_scale(text: str, position: int, *, money: bool) -> tuple[float, int]:
    """The M of $21.4M, and where it ends. Without a currency, a small m is metres and a t is tonnes."""
    found = _ABBREVIATED.match(text, position)
    letters = found[0].strip() if found else ""
    if found and (money or letters in ("k", "K", "M", "B", "bn", "mn")):
        return _ABBREVIATED_SCALES.get(letters.lower(), 1), found.end()
    return 1, position


@lru_cache(maxsize=1024)
def read_unit(label: str) -> tuple[str, float]:
    """The unit and scale that a column states, as in "USD millions" or "千元"."""
    label = re.sub(r"(?i)parts per million", "ppm", label)
    scale = 1.0
    if found := _HEADING_SCALE.search(label):
        if found[1]:
            scale = SCALES[found[1].lower()]
        elif found[2]:
            scale = han_value(found[2])
        else:
            scale = _ABBREVIATED_SCALES[(found[3] or "k").lower()]
    unit = _IN_LABEL.search(label)
    if not unit or re.search(r"(?i)(?:per |/|每)$", label[: unit.start()]):
        return "", scale
    return _symbol(unit[1]), scale


@cache
def dimension(unit: str) -> str:
    return _FAMILY[MEANINGS.get(unit, (unit,))[0]] if unit else ""


def is_money(unit: str) -> bool:
    return dimension(unit).isupper()


def convert(value: float, unit: str, to: str) -> float | None:
    """None where the two units measure different things."""
    if unit == to:
        return value
    if not unit or not to:
        return value if "point" in (unit, to) else None
    if {unit, to} in ({"¢", "EUR"}, {"¢", "$"}):
        return value / 100 if unit == "¢" else value * 100
    for old in MEANINGS.get(unit, (unit,)):
        for new in MEANINGS.get(to, (to,)):
            if old == new:
                return value
            if old and new and _FAMILY[old] == _FAMILY[new] and unit != "°":
                factor, offset = _conversion(old, new)
                return value * factor + offset
    return None


def load_sizes() -> None:
    """So that the first conversion does not wait for them."""
    convert(1, "kg", "t")


def _symbol(written: str) -> str:
    return _BY_SYMBOL.get(written) or _BY_NAME.get(written.casefold(), "")


@cache
def _conversion(old: str, new: str) -> tuple[float, float]:
    """A factor and an offset."""
    size, other = _UNITS[old].size, _UNITS[new].size
    if dimension(old) in ("share", "points") or is_money(old):
        return float(size) / float(other), 0
    registry = _registry()
    if dimension(old) == "temperature":
        zero, one = (registry.Quantity(degrees, size).to(other).magnitude for degrees in (0, 1))
        return one - zero, zero
    return float((registry(size) / registry(other)).to("dimensionless").magnitude), 0


@cache
def _registry() -> Any:
    """Loading it takes half a second, which only a text that changes a unit pays."""
    import pint

    return pint.UnitRegistry()
