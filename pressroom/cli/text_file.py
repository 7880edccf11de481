"""A text file that a command was given."""

from pathlib import Path

from pressroom_agents.sources.encoding import decode
from specs import limits
from specs.errors import BadInput


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(limits.DRAFT_BYTES + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if len(data) > limits.DRAFT_BYTES:
        raise BadInput(f"{path} is over {limits.DRAFT_BYTES // limits.MB} MB. Split it.")
    return decode(data, str(path))
