"""How the word lists of this package are written."""

import re

# Python's \b sees no boundary between a Chinese character and a Latin letter.
_EDGE = r"(?:(?<![a-z0-9])(?=[a-z0-9])|(?<=[a-z0-9])(?![a-z0-9]))"


def phrases(english: str, chinese: str = "") -> re.Pattern[str]:
    """Any of these alternatives, the English as whole words. A line break and its indent stand for `|`."""
    english, chinese = (re.sub(r"\s*\n\s*", "|", text.strip("\n")) for text in (english, chinese))
    return re.compile("|".join(filter(None, [english and f"{_EDGE}(?:{english}){_EDGE}", chinese])))


def lead_in(match: re.Match[str]) -> str:
    """The words before a match that can still govern it."""
    return match.string[max(0, match.start() - 80) : match.start()]
