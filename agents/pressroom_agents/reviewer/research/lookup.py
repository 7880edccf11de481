"""Finding the few things that share terms with another, without comparing it with all."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Generic, TypeVar

T = TypeVar("T")


class Lookup(Generic[T]):
    def __init__(self) -> None:
        self._holders: defaultdict[str, list[T]] = defaultdict(list)

    def add(self, terms: Iterable[str], item: T) -> None:
        for term in terms:
            self._holders[term].append(item)

    def near(self, terms: Iterable[str], most: int = 60) -> Iterator[T]:
        """Those that share the rarest terms come first; one that shares several comes several times."""
        holders = (self._holders[term] for term in sorted(terms) if term in self._holders)
        return islice(chain.from_iterable(sorted(holders, key=len)), most)
