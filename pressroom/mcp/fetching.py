"""An article as one tool result: its Markdown, what the reviewer left open, and its images."""

import io
import json
from base64 import b64encode
from collections.abc import Mapping

from mcp.types import CallToolResult, ContentBlock, ImageContent, TextContent
from pydantic import Field

from specs.article import Article, Usage
from specs.errors import BadInput, NotFound
from specs.names import Engine, Language, Layer, Method, Outcome
from specs.record import Record

RESULT_BYTES = 1_000_000  # clients refuse more: the official one takes no event over 1 MiB
_SIDES = (1568, 1024, 640)  # pixels, tried in turn for an image that is too heavy


class OpenProblem(Record):
    id: str
    kind: str
    section: str | None
    quote: str = Field(description="The words at fault")
    reason: str
    source_says: str | None


class Plate(Record):
    file: str = Field(description="As the Markdown names it")
    method: Method
    revision: int
    caption: str
    alt: str


class Part(Record):
    id: str = Field(description="What rework and fetch take as `section`")
    heading: str
    revision: int = Field(description="Of its text")
    figures: list[Plate]


class Fetched(Record):
    job: str
    title: str
    language: Language
    engine: Engine
    outcome: Outcome | None = Field(description="Null while it runs, when the text is unfinished and unchecked")
    layer: Layer | None
    reason: str | None
    markdown: str = Field(description="The article, with footnotes that quote its sources")
    sections: list[Part]
    problems: list[OpenProblem]
    waived: list[OpenProblem] = Field(description="Problems that a person let stand")
    unverified: list[str] = Field(description="Numbers that no source bears out, in an article without sources")
    notices: list[str]
    remarks: list[str]
    usage: Usage
    next: str


def only(article: Article, section: str) -> Article:
    if not (kept := [each for each in article.sections if each.id == section]):
        known = ", ".join(each.id for each in article.sections) or "not planned yet"
        raise NotFound(f"Job {article.job} has no section {section!r}. Its sections are {known}.")
    return article.model_copy(update={"sections": kept})


def fetched(article: Article, images: Mapping[str, bytes], next_step: str) -> CallToolResult:
    """The record, then each of `images` after a line that names it."""
    from pressroom_agents.formats.edition import Edition, has_content
    from pressroom_agents.formats.markdown import Markdown
    from pressroom_agents.formats.report import edition_report

    edition, readable = Edition(article), has_content(article) and article.outcome != "blocked"
    markdown = Markdown(edition, lambda plate: plate.placed.file).document() if readable else ""
    record = Fetched.model_validate({**edition_report(edition), "markdown": markdown, "next": next_step})
    result = CallToolResult(
        content=[TextContent(text=record.model_dump_json())], structured_content=record.model_dump(mode="json")
    )
    room = RESULT_BYTES - len(json.dumps(result.model_dump(mode="json")))  # escaped, as the SDK sends it
    if room < 0:
        raise BadInput(f"Job {article.job} is too long for one result. Fetch a section at a time; follow lists them.")
    placed = [plate.placed for plate in edition.plates if readable and plate.placed.figure.image in images]
    shown: dict[str, list[ContentBlock]] = {}
    # Lightest first, so that what they leave of their shares goes to the heavy ones.
    for each in sorted(placed, key=lambda each: len(images[each.figure.image])):
        shown[each.file] = _shown(each.file, images[each.figure.image], room // (len(placed) - len(shown)))
        room -= sum(len(block.model_dump_json()) for block in shown[each.file])
    result.content += [block for each in placed for block in shown[each.file]]
    return result


def _shown(file: str, png: bytes, room: int) -> list[ContentBlock]:
    from PIL import Image

    most = (room - 400) * 3 // 4  # less the blocks' own fields, and base64's growth
    if len(png) <= most:
        return [TextContent(text=file), ImageContent(data=b64encode(png).decode(), mime_type="image/png")]
    image = Image.open(io.BytesIO(png)).convert("RGBA")
    for side in _SIDES:
        image.thumbnail((side, side))
        image.save(reduced := io.BytesIO(), "WEBP", quality=80)
        if reduced.tell() <= most:
            label = TextContent(text=f"{file}, reduced. The web page and `pressroom fetch` give the original.")
            return [label, ImageContent(data=b64encode(reduced.getvalue()).decode(), mime_type="image/webp")]
    return [TextContent(text=f"{file} does not fit here. Fetch its section alone.")]
