"""What a brief says about some of its sources."""

from specs.record import Record


class Handling(Record):
    """Each list holds names of sources."""

    private: list[str] = []  # they guide the writers, and readers never see them named or quoted
    superseded: list[str] = []
    speaker_notes: list[str] = []  # decks whose notes are wanted
    hidden: list[str] = []  # files whose hidden sheets, columns, slides, shapes and text are wanted
