"""A named set of sources that stays on the board."""

from specs.brief import File
from specs.record import Record


class Shelf(Record):
    name: str
    sources: list[File] = []
    photos: list[File] = []
    private: list[str] = []  # the files that readers never see, nor see named or quoted

    @property
    def files(self) -> list[File]:
        return [*self.sources, *self.photos]
