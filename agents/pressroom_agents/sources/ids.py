"""Fact ids: short, and made from what a fact says, so that they outlive edits elsewhere in its source."""

from hashlib import blake2b
from string import ascii_lowercase, digits

_ALPHABET = ascii_lowercase + digits
PASSAGE_LENGTH = 6
# The facts of tables are made on demand, so no one sees them all to settle a clash. Their length makes one negligible.
TABLE_LENGTH = 8


def fact_id(*parts: str, length: int = PASSAGE_LENGTH) -> str:
    """An id starts with a letter, so that nothing takes it for a number."""
    first, *rest = blake2b("\0".join(parts).encode(errors="replace"), digest_size=length).digest()
    return ascii_lowercase[first % 26] + "".join([_ALPHABET[byte % 36] for byte in rest])


class Ids:
    """Hands out ids that differ even where texts are the same."""

    def __init__(self, length: int = PASSAGE_LENGTH) -> None:
        self._length = length
        self._uses: dict[str, int] = {}

    def claim(self, wanted: str) -> str:
        given = wanted
        while given in self._uses:
            self._uses[wanted] += 1
            given = fact_id(wanted, str(self._uses[wanted]), length=self._length)
        self._uses[given] = 0
        return given

    def new(self, *parts: str) -> str:
        return self.claim(fact_id(*parts, length=self._length))
