"""The base of everything stored on the board."""

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    # Schemas are built on first use, so a command pays only for the records it reads.
    model_config = ConfigDict(frozen=True, defer_build=True)
