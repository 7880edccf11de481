"""A message is a code and its values. The code is its English template, as in gettext: `There is no job {0}.`

The board, the logs and the models get the template filled in. Taking that apart again needs only the template, so a
message costs its author nothing, and those that an earlier release stored are worded too.
"""

import re
from dataclasses import dataclass

PLACE = re.compile(r"\{(\d+)\}")
# What is quoted, as words or as a command, or stands in brackets, is passed over whole.
_QUOTED_OR_GAP = re.compile(r"“[^“”]*”|`[^`]*`|\([^()]*\)|(?P<gap>(?<=[.?])\s+|(?<=[.?]”)\s+(?=[A-Z]))")


@dataclass(frozen=True)
class Message:
    code: str
    values: tuple[str, ...] = ()

    def __str__(self) -> str:
        return PLACE.sub(lambda place: self.values[int(place[1])], self.code) if self.values else self.code


def sentences(text: str) -> list[str]:
    """Each sentence is a message of its own, so that a cause and its advice can be joined in any way."""
    found, start = [], 0
    for match in _QUOTED_OR_GAP.finditer(text):
        if match["gap"]:
            found.append(text[start : match.start()])
            start = match.end()
    return [sentence for sentence in (*found, text[start:]) if sentence]


class Template:
    def __init__(self, code: str) -> None:
        self.code = code
        self.fixed = PLACE.split(code)[::2]

    def read(self, sentence: str) -> Message | None:
        """The message that this template made, if it made this sentence."""
        if len(self.fixed) == 1:
            return Message(self.code) if sentence == self.code else None
        first, *between, last = self.fixed
        if not (sentence.startswith(first) and sentence[len(first) :].endswith(last)):
            return None
        rest, values = sentence[len(first) :].removesuffix(last), []
        for words in between:
            value, found, rest = rest.partition(words)
            if not found:
                return None
            values.append(value)
        return Message(self.code, (*values, rest))
