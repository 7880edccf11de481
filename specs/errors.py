"""Errors, sorted by who can mend them. A message is one line that names the cause and the mend."""

from specs.names import Layer


class PressroomError(Exception):
    exit_code = 1


class BadInput(PressroomError):
    """The user can mend it by changing a brief, a file, an argument or a setting."""

    exit_code = 2


class NotFound(BadInput):
    """No such job, section, revision or finding."""


class Conflict(BadInput):
    """The change was made against a revision that is no longer the newest. Nothing was changed."""


class WouldDiscard(BadInput):
    """The change would set aside what a person wrote or decided. Nothing was changed; `discard` goes ahead."""


class BoardUnavailable(BadInput):
    """Redis is unreachable or cannot take writes. Nothing was changed, and the same step may be tried again."""


class Stop(PressroomError):
    """Work that cannot go on. The job ends and names the layer."""

    def __init__(self, reason: str, layer: Layer | None = None) -> None:
        super().__init__(reason)
        self.layer = layer


class Blocked(Stop):
    """It cannot be done as asked with what is configured. The reason says what would unblock it."""

    exit_code = 3


class NoteRefused(Blocked):
    """A person's note cannot be followed. The job goes back to how it was before the note, and they are told why."""


class Failed(Stop):
    """This task went wrong, and trying again at once would not help. The job's other tasks go on."""


class Unable(Failed):
    """The server works, but its model cannot manage this step. A role may try a simpler one, or say so."""


class Fatal(Failed):
    """Every task of the job would go wrong the same way (a bad key, a spent budget), so all of them stop now."""
