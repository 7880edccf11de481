"""Files that come inside a tool call."""

from base64 import b64decode
from collections.abc import Sequence

from pydantic import BaseModel, ConfigDict, Field

from specs.errors import BadInput


class Upload(BaseModel):
    """A file's name, and its content as either text or base64."""

    model_config = ConfigDict(extra="forbid")

    name: str = Field(min_length=1, max_length=255, description="With the suffix that tells its format: sales.csv")
    text: str | None = Field(default=None, description="For Markdown, plain text, CSV, TSV, HTML or JSON")
    base64: str | None = Field(default=None, description="For PDF, DOCX, PPTX, XLSX or a photo")

    def content(self) -> bytes:
        if self.text is not None and self.base64 is None:
            return self.text.encode(errors="replace")
        if self.text is not None or self.base64 is None:
            raise BadInput(f"Give the content of {self.name!r} as exactly one of `text` and `base64`.")
        try:
            return b64decode("".join(self.base64.split()), validate=True)
        except ValueError:
            raise BadInput(
                f"The content of {self.name!r} is not base64. Encode the whole file, with no `data:` prefix."
            ) from None


def contents(uploads: Sequence[Upload]) -> dict[str, bytes]:
    """By name."""
    found: dict[str, bytes] = {}
    for upload in uploads:
        if upload.name in found:
            raise BadInput(f"Two files are named {upload.name!r}. Give each its own name.")
        found[upload.name] = upload.content()
    return found
