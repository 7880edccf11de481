"""The base of everything that the model finds in a brief or a note."""

from pydantic import BaseModel, ConfigDict


class Term(BaseModel):
    """Terms are told apart by their fields, so each has one that no other has."""

    model_config = ConfigDict(extra="forbid")
