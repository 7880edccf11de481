"""The literals that a formula or a query may use without a source."""

from collections.abc import Collection

# Powers of ten, halves and quarters, and the calendar and the clock.
CONSTANTS = {0, 2, 3, 4, 7, 12, 24, 52, 60, 365, 1024, 3600, *(10.0**power for power in range(-9, 13))}


def spans_years(literal: float, years: Collection[float]) -> bool:
    """Whether it is the 18 of a growth rate from 2000 to 2018."""
    return any(year + literal in years for year in years)
