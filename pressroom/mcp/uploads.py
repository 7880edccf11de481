"""Files that come with a tool call: inside it, or as attachments to be fetched."""

import asyncio
from base64 import b64decode
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from pressroom_agents.runtime.settings import Settings
from pressroom_agents.sources.web import Web, suffix_for
from specs import limits
from specs.errors import BadInput

MOST_ATTACHMENTS = 40
_AT_ONCE = 4

_Optional = Annotated[str, BeforeValidator(lambda value: value or ""), Field(max_length=255)]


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


class Attachment(BaseModel):
    """A file that the user attached in ChatGPT, which fills this in."""

    download_url: str = Field(max_length=8000)
    file_id: str = Field(min_length=1, max_length=255)
    mime_type: _Optional = ""
    file_name: _Optional = ""


Files = Annotated[
    Sequence[Upload], Field(max_length=limits.FILES, description="Sources and photos whose content you give")
]
# ChatGPT hands its attachments only to the arguments that a tool's `_meta` names.
Attachments = Annotated[
    Sequence[Attachment], Field(max_length=MOST_ATTACHMENTS, description="Sources and photos that the user attached")
]
FILE_PARAMS = {"openai/fileParams": ["attachments"]}


async def contents(settings: Settings, files: Sequence[Upload], attachments: Sequence[Attachment]) -> dict[str, bytes]:
    """By name. An attachment is fetched under the same guards as any other address."""
    found = await asyncio.to_thread(_inline, files)
    web = Web(allow_private=settings.allow_private_urls)
    for start in range(0, len(attachments), _AT_ONCE):
        fetching = [_fetched(web, attachment) for attachment in attachments[start : start + _AT_ONCE]]
        for result in await asyncio.gather(*fetching, return_exceptions=True):
            if isinstance(result, BaseException):
                raise result
            name, data = result
            found[_unused(name, found)] = data
        if sum(map(len, found.values())) > limits.JOB_BYTES:
            raise BadInput(f"The files come to over {limits.JOB_BYTES // limits.MB} MB. Attach only those that matter.")
    return found


def _inline(files: Sequence[Upload]) -> dict[str, bytes]:
    found: dict[str, bytes] = {}
    for upload in files:
        if upload.name in found:
            raise BadInput(f"Two files are named {upload.name!r}. Give each its own name.")
        found[upload.name] = upload.content()
    return found


async def _fetched(web: Web, attachment: Attachment) -> tuple[str, bytes]:
    name = attachment.file_name or attachment.file_id
    media_type, data = await web.download(attachment.download_url, name)
    if PurePosixPath(name).suffix:
        return name, data
    suffix = suffix_for(attachment.mime_type) or suffix_for(media_type)
    if not suffix:
        raise BadInput(f"Nothing tells the format of {name}. Attach it under a name with a suffix, such as .pdf.")
    return name + suffix, data


def _unused(name: str, taken: dict[str, bytes]) -> str:
    """A phone calls every photo image.jpg, and the user cannot rename them."""
    path = PurePosixPath(name)
    numbered = (str(path.with_stem(f"{path.stem}-{number}")) for number in range(2, len(taken) + 3))
    return next(each for each in (name, *numbered) if each not in taken)
