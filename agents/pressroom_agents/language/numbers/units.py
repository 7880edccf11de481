"""Units and currencies in English and Chinese, and how one converts to another."""

import re
from functools import cache, lru_cache

from pressroom_agents.language.numbers.numerals import SCALES, han_value

_YEAR = 365.25 * 86400

# For each dimension: symbol -> (size, other ways to write it).
_UNITS: dict[str, dict[str, tuple[float, str]]] = {
    "share": {
        "%": (1, "％|percent|per cent|pct|趴|cents of every|cents in every|cents on the"),
        "‰": (0.1, "per mille"),
        "ppm": (1e-4, "parts per million"),
        "ppb": (1e-7, "parts per billion"),
    },
    "points": {
        "pp": (1, "percentage point|percentage-point|個百分點|百分點"),
        "bp": (0.01, "bps|basis point|個基點"),
    },
    "multiple": {"×": (1, "x|times|fold|倍")},
    "mass": {
        "mg": (1e-6, "milligram|毫克"),
        "g": (1e-3, "gram|公克|克"),
        "kg": (1, "kilogram|kilo|公斤|千克"),
        "t": (1e3, "tonne|ton|metric ton|公噸|噸"),
        "lb": (0.45359237, "lbs|磅"),
        "oz": (0.0283495, "ounce|盎司"),
    },
    "length": {
        "nm": (1e-9, "nanometre|奈米"),
        "mm": (1e-3, "millimetre|毫米|公釐"),
        "cm": (1e-2, "centimetre|公分|厘米"),
        "m": (1, "metre|公尺|米"),
        "km": (1e3, "kilometre|公里|千米"),
        "inch": (0.0254, "inches|英寸|英吋|吋"),
        "ft": (0.3048, "foot|feet|英尺|英呎|呎"),
        "yd": (0.9144, "yard"),
        "mi": (1609.344, "mile|英里|英哩|哩"),
    },
    "area": {
        "m²": (1, "m2|sq m|sqm|square metre|平方公尺|平方米"),
        "km²": (1e6, "km2|sq km|square km|square kilometre|平方公里|平方千米"),
        "ft²": (0.092903, "sq ft|sq/ft|sqft|square foot|square feet|平方英尺"),
        "mi²": (2589988, "sq mi|square mile|平方英里"),
        "ha": (1e4, "hectare|公頃"),
        "acre": (4046.856, "英畝"),
        "坪": (3.30579, "ping"),
    },
    "volume": {
        "ml": (1e-3, "millilitre|毫升"),
        "L": (1, "litre|公升"),
        "m³": (1e3, "m3|cubic metre|立方公尺|立方米"),
        "gal": (3.78541, "gallon|加侖"),
    },
    "speed": {
        "m/s": (1, "metres per second|metres a second|公尺/秒"),
        "km/h": (1 / 3.6, "kph|kmh|kilometres per hour|kilometres an hour|km per hour|公里/小時"),
        "mph": (0.44704, "miles per hour|miles an hour"),
    },
    "time": {
        "ms": (1e-3, "millisecond|毫秒"),
        "sec": (1, "s|second|秒鐘|秒"),
        "min": (60, "mins|minute|分鐘"),
        "h": (3600, "hr|hrs|hour|個小時|小時"),
        "day": (86400, "days|天|日"),
        "week": (7 * 86400, "weeks|週|周|個星期|星期"),
        "month": (_YEAR / 12, "months|個月"),
        "year": (_YEAR, "years|yr|yrs|年|歲|週年|周年"),
        "decade": (10 * _YEAR, "decades|個十年"),
        "century": (100 * _YEAR, "centuries|個世紀"),
    },
    "temperature": {
        "°C": (1, "℃|ºC|° C|degrees Celsius|degree Celsius|degrees C|Celsius|度C"),
        "°F": (5 / 9, "℉|° F|degrees Fahrenheit|degrees F|Fahrenheit"),
    },
    "power": {"W": (1, "watt|瓦"), "kW": (1e3, "kilowatt|千瓦|瓩"), "MW": (1e6, "megawatt"), "GW": (1e9, "gigawatt")},
    "energy": {
        "Wh": (1, ""),
        "kWh": (1e3, "kilowatt-hour|度電"),
        "MWh": (1e6, ""),
        "GWh": (1e9, ""),
        "TWh": (1e12, ""),
    },
    "data": {"KB": (1e3, "kilobyte"), "MB": (1e6, "megabyte"), "GB": (1e9, "gigabyte"), "TB": (1e12, "terabyte")},
    "torque": {"N·m": (1, "newton metre|newton-metre|牛頓米")},
    "frequency": {"Hz": (1, "赫茲"), "kHz": (1e3, ""), "MHz": (1e6, ""), "GHz": (1e9, "")},
    "USD": {"USD": (1, "US$|US dollar|美元|美金"), "¢": (0.01, "cent|美分")},
    "TWD": {"TWD": (1, "NT$|NTD|新台幣|新臺幣|台幣|臺幣|元新台幣|元新臺幣|Taiwan dollar|New Taiwan dollar")},
    "EUR": {"EUR": (1, "€|euro|歐元")},
    "GBP": {"GBP": (1, "£|英鎊"), "p": (0.01, "pence")},
    "JPY": {"JPY": (1, "yen|日圓|日元|日幣")},
    "CNY": {"CNY": (1, "RMB|yuan|人民幣|元人民幣")},
    "HKD": {"HKD": (1, "HK$|港元|港幣")},
    "unsettled": {
        "$": (1, "dollar"),
        "元": (1, ""),
        "¥": (1, "￥"),
        "pound": (1, "pounds"),
        "°": (1, "degree|度"),
        "point": (1, "points"),
    },
}
# Words that can stand for more than one unit.
_MEANINGS = {
    "$": ("USD", "TWD", "HKD"),
    "元": ("TWD", "CNY"),
    "¥": ("JPY", "CNY"),
    "pound": ("GBP", "lb"),
    "°": ("°C", "°F", "kWh"),
    "point": ("pp", ""),
}
_SIZES = {symbol: (dimension, size) for dimension, units in _UNITS.items() for symbol, (size, _) in units.items()}
_ABBREVIATED_SCALES = {"k": 1e3, "m": 1e6, "mn": 1e6, "mm": 1e6, "b": 1e9, "bn": 1e9, "tn": 1e12, "t": 1e12}


def _spellings(symbol: str, others: str) -> set[str]:
    names = {name.lower() for name in others.split("|") if name}
    names |= {name.replace("metre", "meter").replace("litre", "liter") for name in names}
    return {symbol.lower()} | names | {f"{name}s" for name in names if len(name) > 2 and name.isascii()}


_SYMBOLS = {
    name: symbol
    for units in _UNITS.values()
    for symbol, (_, more) in units.items()
    for name in _spellings(symbol, more)
}
_NAMES = "|".join(
    re.escape(name) + ("(?![a-z])" if name[-1].isascii() and name[-1].isalpha() else "")
    for name in sorted(_SYMBOLS, key=len, reverse=True)
)
_UNIT = re.compile(rf"[ \xa0-]?(?:(?:full|more|consecutive|straight) )?({_NAMES})", re.IGNORECASE)
_ANY_UNIT = re.compile(rf"(?<![a-z.'’])({_NAMES})", re.IGNORECASE)
_CURRENCY = re.compile(
    r"((?:US|NT|HK)?\$|[€£¥￥]|\b(?:USD|EUR|GBP|JPY|TWD|NTD|CNY|RMB|HKD)|新?[台臺]幣|美金|人民幣) ?$"
)
_ABBREVIATED = re.compile(r"(?: ?(bn|mn|tn)|(mm|[kmbt])|(?-i: ([MB])))(?![a-z0-9/²³])", re.IGNORECASE)
_HEADING_SCALE = re.compile(
    rf"\b({'|'.join(SCALES)})s?\b|(?<![每分])([十百千]?[萬億]|千(?![克瓦米]))|[$€£] ?([kmb])n?\b"
)


def unit_at(text: str, position: int) -> tuple[str, int]:
    """The unit that is written at a position, and where it ends."""
    found = _UNIT.match(text, position)
    if not found or found[1] in ("G", "S"):  # 5G is a network, and a 4S is a model
        return "", position
    return "N·m" if found[1] == "Nm" else _SYMBOLS.get(found[1].lower(), ""), found.end()


def currency_before(text: str, position: int) -> tuple[str, int]:
    """The currency that is written just before a position, and where it starts."""
    found = _CURRENCY.search(text, max(0, position - 5), position)
    return (_SYMBOLS[found[1].lower()], found.start()) if found else ("", position)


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
    label = re.sub(r"parts per million", "ppm", label.replace("Nm", "N·m").lower())
    scale = 1.0
    if found := _HEADING_SCALE.search(label):
        scale = SCALES[found[1]] if found[1] else han_value(found[2]) if found[2] else _ABBREVIATED_SCALES[found[3]]
    unit = _ANY_UNIT.search(label)
    rate = unit and re.search(r"(?:per |/|每)$", label[: unit.start()])
    return _SYMBOLS.get(unit[1], "") if unit and not rate else "", scale


@cache
def dimension(unit: str) -> str:
    return _SIZES[_MEANINGS.get(unit, (unit,))[0]][0] if unit else ""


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
    for old in _MEANINGS.get(unit, (unit,)):
        for new in _MEANINGS.get(to, (to,)):
            if old == new:
                return value
            if old and new and _SIZES[old][0] == _SIZES[new][0] and not (unit in _MEANINGS and _SIZES[old][1] != 1):
                freezing = {"°F": 32}
                return (value - freezing.get(old, 0)) * _SIZES[old][1] / _SIZES[new][1] + freezing.get(new, 0)
    return None
