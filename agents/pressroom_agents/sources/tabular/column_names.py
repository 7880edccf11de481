"""A column's name, for a reader."""

import re

_SUFFIXES = ("USD", "EUR", "GBP", "TWD", "JPY", "kg", "km", "mm", "cm", "kWh", "MWh", "GWh", "ms")


def plain_name(column: str) -> str:
    """A column's name as a reader would write it: avg_price_usd is "average price (USD)"."""
    spaced = re.sub(r"\b([Aa])vg\b", r"\1verage", column.replace("_", " "))
    name, _, last = spaced.rpartition(" ")
    unit = next((unit for unit in _SUFFIXES if unit.lower() == last.lower()), "")
    if not unit and last == "pct":
        unit = "%"
    return f"{name} ({unit})" if name and unit else spaced
