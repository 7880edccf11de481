"""How units and currencies are written, in English and Chinese. Their sizes are pint's."""

from typing import NamedTuple


class Unit(NamedTuple):
    size: str  # as pint reads it; a plain number for shares and money
    symbols: str = ""  # other ways to write it, in which case counts
    names: str = ""  # words, in which it does not


_PREFIXES = {
    "n": "nano",
    "µ": "micro",
    "m": "milli",
    "c": "centi",
    "h": "hecto",
    "k": "kilo",
    "M": "mega",
    "G": "giga",
    "T": "tera",
    "P": "peta",
    "Ki": "kibi",
    "Mi": "mebi",
    "Gi": "gibi",
    "Ti": "tebi",
}


def _prefixed(symbol: str, size: str, name: str, prefixes: str) -> dict[str, Unit]:
    """Only the prefixes that people use, since "5 pm" and "3 as" are no lengths or times."""
    units = {symbol: Unit(size, names=name)}
    for prefix in prefixes.split():
        micro = f"μ{symbol}|u{symbol}" if prefix == "µ" else ""  # the Greek letter, and plain ASCII
        units[prefix + symbol] = Unit(_PREFIXES[prefix] + size, micro, _PREFIXES[prefix] + name)
    return units


# Only units of one family convert to each other.
FAMILIES: dict[str, dict[str, Unit]] = {
    "share": {
        "%": Unit("1", "％", "percent|per cent|pct|prozent|パーセント|趴|cents of every|cents in every|cents on the"),
        "‰": Unit("0.1", names="per mille"),
        "ppm": Unit("1e-4", "PPM", "parts per million"),
        "ppb": Unit("1e-7", names="parts per billion"),
    },
    "points": {
        "pp": Unit("1", names="percentage point|percentage-point|個百分點|百分點"),
        "bp": Unit("0.01", "bps", "basis point|個基點"),
    },
    "multiple": {"×": Unit("1", "x|X", "times|fold|倍")},
    "mass": {
        **_prefixed("g", "gram", "gram", "n µ m k"),
        **_prefixed("t", "tonne", "tonne", "k M G"),
        "lb": Unit("pound", "lbs"),
        "oz": Unit("ounce", names="ounce"),
    },
    "length": {
        **_prefixed("m", "meter", "metre", "n µ m c k"),
        "inch": Unit("inch", names="inch|inches"),
        "ft": Unit("foot", names="foot|feet"),
        "yd": Unit("yard", names="yard"),
        "mi": Unit("mile", names="mile"),
    },
    "area": {
        "m²": Unit("m**2", "m2", "sq m|sqm|square metre"),
        "km²": Unit("km**2", "km2", "sq km|square km|square kilometre"),
        "ft²": Unit("ft**2", names="sq ft|sq/ft|sqft|square foot|square feet"),
        "mi²": Unit("mile**2", names="sq mi|square mile"),
        "ha": Unit("hectare", names="hectare"),
        "acre": Unit("acre", names="acre"),
        "坪": Unit("400 / 121 * m**2", names="ping"),
    },
    "volume": {
        **_prefixed("L", "liter", "litre", "µ"),
        "ml": Unit("milliliter", "mL|cc", "millilitre"),
        "m³": Unit("m**3", "m3", "cubic metre"),
        "gal": Unit("gallon", names="gallon"),
    },
    "speed": {
        "m/s": Unit("m/s", names="metres per second|metres a second"),
        "km/h": Unit("km/h", names="kph|kmh|kilometres per hour|kilometres an hour|km per hour"),
        "mph": Unit("mph", names="miles per hour|miles an hour"),
    },
    "time": {
        "ns": Unit("nanosecond", names="nanosecond"),
        "µs": Unit("microsecond", "μs", "microsecond"),
        "ms": Unit("millisecond", names="millisecond"),
        "sec": Unit("second", "s|secs", "second"),
        "min": Unit("minute", "mins", "minute"),
        "h": Unit("hour", "hr|hrs", "hour"),
        "day": Unit("day", names="day"),
        "week": Unit("week", names="week"),
        "month": Unit("month", names="month"),
        "year": Unit("year", "yr|yrs", "year"),
        "decade": Unit("10 * year", names="decade"),
        "century": Unit("century", names="century|centuries"),
    },
    "temperature": {
        "°C": Unit("degC", "℃|ºC|° C", "degrees Celsius|degree Celsius|degrees C|Celsius"),
        "°F": Unit("degF", "℉|° F", "degrees Fahrenheit|degrees F|Fahrenheit"),
    },
    "power": {**_prefixed("W", "watt", "watt", "µ m k M G T"), "hp": Unit("horsepower", "HP", "horsepower")},
    "energy": {
        **_prefixed("Wh", "watt_hour", "watt-hour", "k M G T"),
        **_prefixed("J", "joule", "joule", "m k M G T P"),
        "kcal": Unit("kilocalorie", names="kilocalorie"),
    },
    "data": {
        **_prefixed("byte", "byte", "byte", ""),
        **{f"{key}B": Unit(f"{_PREFIXES[key]}byte", names=f"{_PREFIXES[key]}byte") for key in "k M G T P".split()},
        **{f"{key}B": Unit(f"{_PREFIXES[key]}byte", names=f"{_PREFIXES[key]}byte") for key in "Ki Mi Gi Ti".split()},
        **{f"{key}b": Unit(f"{_PREFIXES[key]}bit", f"{key}bit", f"{_PREFIXES[key]}bit") for key in "k M G".split()},
    },
    "data rate": {
        **{f"{key}bps": Unit(f"{_PREFIXES[key]}bit / s", f"{key}bit/s|{key}b/s") for key in "k M G T".split()},
        **{f"{key}B/s": Unit(f"{_PREFIXES[key]}byte / s") for key in "k M G".split()},
    },
    "voltage": _prefixed("V", "volt", "volt", "µ m k M"),
    "current": _prefixed("A", "ampere", "ampere", "µ m k"),
    "charge": _prefixed("Ah", "ampere_hour", "ampere-hour", "m"),
    "resistance": _prefixed("Ω", "ohm", "ohm", "m k M"),
    "force": _prefixed("N", "newton", "newton", "k M"),
    "pressure": {**_prefixed("Pa", "pascal", "pascal", "h k M G"), "psi": Unit("psi", "PSI")},
    "dose": _prefixed("Sv", "sievert", "sievert", "µ m"),
    "substance": _prefixed("mol", "mole", "mole", "n µ m"),
    "torque": {"N·m": Unit("N * m", "Nm", "newton metre|newton-metre")},
    "frequency": _prefixed("Hz", "hertz", "hertz", "k M G T"),
    "USD": {"USD": Unit("1", "US$", "usd|US dollar"), "¢": Unit("0.01", names="cent")},
    "TWD": {"TWD": Unit("1", "NT$|NTD", "Taiwan dollar|New Taiwan dollar")},
    "EUR": {"EUR": Unit("1", "€", "euro")},
    "GBP": {"GBP": Unit("1", "£"), "p": Unit("0.01", names="pence")},
    "JPY": {"JPY": Unit("1", names="yen")},
    "CNY": {"CNY": Unit("1", "RMB", "yuan")},
    "HKD": {"HKD": Unit("1", "HK$")},
    "INR": {"INR": Unit("1", "₹", "rupee")},
    "KRW": {"KRW": Unit("1", "₩")},
    "CHF": {"CHF": Unit("1", names="Swiss franc")},
    "CAD": {"CAD": Unit("1", "C$|CA$")},
    "AUD": {"AUD": Unit("1", "A$|AU$")},
    "SGD": {"SGD": Unit("1", "S$")},
    "BRL": {"BRL": Unit("1", "R$")},
    "RUB": {"RUB": Unit("1", "₽", "rouble|ruble")},
    "unsettled": {
        "$": Unit("1", names="dollar"),
        "元": Unit("1"),
        "¥": Unit("1", "￥"),
        "pound": Unit("1", names="pound"),
        "°": Unit("1", names="degree"),
        "point": Unit("1", names="point"),
    },
}
# What the unsettled ones can stand for.
MEANINGS = {
    "$": ("USD", "TWD", "HKD", "CAD", "AUD", "SGD"),
    "元": ("TWD", "CNY"),
    "¥": ("JPY", "CNY"),
    "pound": ("GBP", "lb"),
    "°": ("°C", "°F", "kWh"),
    "point": ("pp", ""),
}
# Chinese and Japanese names, other names, and slips of case that can mean nothing else.
ALSO_WRITTEN = {
    "µg": "mcg|微克",
    "mg": "毫克",
    "g": "公克|克",
    "kg": "KG|Kg|kilo|kilos|公斤|千克",
    "t": "ton|tons|Tons|metric ton|metric tons|Tonnen|公噸|噸|トン",
    "lb": "磅",
    "oz": "盎司",
    "nm": "奈米",
    "µm": "微米",
    "mm": "毫米|公釐",
    "cm": "CM|公分|厘米",
    "m": "公尺|米",
    "km": "KM|Km|公里|千米",
    "inch": "英寸|英吋|吋",
    "ft": "英尺|英呎|呎",
    "mi": "英里|英哩|哩",
    "m²": "平方公尺|平方米",
    "km²": "平方公里|平方千米",
    "ha": "公頃",
    "acre": "英畝",
    "ml": "毫升",
    "L": "l|公升",
    "m³": "立方公尺|立方米",
    "gal": "加侖",
    "m/s": "公尺/秒",
    "km/h": "公里/小時",
    "ms": "毫秒",
    "sec": "秒鐘|秒",
    "min": "分鐘",
    "h": "個小時|小時",
    "day": "天|日",
    "week": "週|周|個星期|星期",
    "month": "個月",
    "year": "年|歲|週年|周年",
    "decade": "個十年",
    "century": "個世紀",
    "°C": "度C",
    "W": "瓦",
    "kW": "KW|kw|千瓦|瓩",
    "kWh": "KWh|KWH|kwh|度電",
    "kB": "KB",
    "kbps": "Kbps",
    "V": "伏特",
    "A": "amp|amps|安培",
    "N·m": "牛頓米",
    "Hz": "赫茲",
    "USD": "美元|美金",
    "¢": "美分",
    "TWD": "新台幣|新臺幣|台幣|臺幣|元新台幣|元新臺幣",
    "EUR": "歐元",
    "GBP": "英鎊",
    "JPY": "日圓|日元|日幣|円",
    "CNY": "人民幣|元人民幣",
    "HKD": "港元|港幣",
    "KRW": "韓元",
    "°": "度",
}
