"""What a text's Markdown holds, with offsets into it: citations, statements, links and code."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pressroom_agents.language.words import sentences
from pressroom_agents.markdown.dialect import url_at
from pressroom_agents.markdown.tree import Node, Span, linkable, parse, plain, walk

_INLINE_SYNTAX = re.compile(
    r"https?://|[\\`*\[\]|]|(?<![^\W_])_|_(?![^\W_])|~(?=~)|(?<=~)~|<(?![\s\d=])|&(?=#?\w+;)", re.IGNORECASE
)
_BLOCK_SYNTAX = re.compile(
    r"^(?:\d{1,9}(?=[.)](?:\s|$))|(?=>|#{1,6}(?:\s|$)|[-+](?:\s|$)|[-=:][-=: ]*$))", re.MULTILINE
)


class Citation(NamedTuple):
    id: str
    span: Span


class Link(NamedTuple):
    url: str
    span: Span


@dataclass(frozen=True)
class Statement:
    """A sentence (of a paragraph or a list item), a heading or a table row. A table's head counts as a heading."""

    span: Span
    text: str  # markdown[span], with all that is not prose blanked by spaces; a row keeps the bars between its cells
    cited: list[str]
    kind: Literal["sentence", "heading", "row"]
    block: int  # shared by the statements of one paragraph, list item or table
    header: list[str] = field(default_factory=list)  # a row's column names
    cells: list[Span] = field(default_factory=list)


def cite(fact_id: str) -> str:
    return f"[^{fact_id}]"


def citations(markdown: str) -> list[Citation]:
    return _citations(parse(markdown))


def strip_citations(markdown: str) -> str:
    """The text without its markers, the spaces before them, or footnotes of its own."""
    kept, position = [], 0
    for node in walk(parse(markdown)):
        if node.kind in ("cite", "definition"):
            kept.append(markdown[position : node.span[0]].rstrip(" "))
            position = node.span[1]
    return "".join(kept) + markdown[position:]


def escape(plain: str) -> str:
    """Plain text as Markdown that reads the same. URLs stay whole, and nothing comes between a number's digits."""
    text = "\n".join(line.strip() for line in plain.splitlines())
    parts, position = [], 0
    while match := _INLINE_SYNTAX.search(text, position):
        if len(match[0]) == 1:
            parts += [text[position : match.start()], "\\", match[0]]
            position = match.end()
        else:
            url = url_at(text, match.start())
            end = match.start() + len(url or match[0])
            # Angle brackets end the address where a backslash would otherwise be read as part of it.
            closed = url and _INLINE_SYNTAX.search(text[end : end + 2])
            parts += [text[position : match.start()], f"<{url}>" if closed else url or match[0]]
            position = end
    return _BLOCK_SYNTAX.sub(r"\g<0>\\", "".join(parts) + text[position:])


def links(markdown: str) -> list[Link]:
    """Every web or mail address outside code, whether bare, linked or named as an image."""
    return [Link(n.info, n.span) for n in walk(parse(markdown)) if n.kind in ("link", "raw") and linkable(n.info)]


def code_spans(markdown: str) -> list[Span]:
    return [node.span for node in walk(parse(markdown)) if node.kind in ("code", "code_block")]


def statements(markdown: str) -> list[Statement]:
    found: list[Statement] = []
    blocks = (node for node in walk(parse(markdown)) if node.kind in ("paragraph", "heading", "table"))
    for number, block in enumerate(blocks):
        if block.kind == "table":
            found += _rows(markdown, block, number)
        elif block.children:
            found += _sentences(markdown, block, number)
    return found


def prose(nodes: list[Node], span: Span, filler: str = " ") -> str:
    """The characters of `span` with markup blanked, and code and addresses replaced by `filler`."""
    characters = [" "] * (span[1] - span[0])
    for node in walk(nodes):
        start, end = node.span[0] - span[0], node.span[1] - span[0]
        if node.kind == "text":
            characters[start:end] = node.text.rjust(end - start)[: end - start]
        elif node.kind in ("code", "raw"):
            characters[start:end] = filler * (end - start)
    return "".join(characters)


def _citations(nodes: list[Node]) -> list[Citation]:
    return [Citation(node.text, node.span) for node in walk(nodes) if node.kind == "cite"]


def _ids(cited: list[Citation]) -> list[str]:
    return list(dict.fromkeys(citation.id for citation in cited))


def _rows(markdown: str, table: Node, block: int) -> Iterator[Statement]:
    header = [plain(cell.children) for cell in table.children[0].children]
    for number, row in enumerate(table.children):
        text = list(prose(row.children, row.span))
        edges = [row.span[0], *(edge for cell in row.children for edge in cell.span), row.span[1]]
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            text[start - row.span[0] : end - row.span[0]] = re.sub(r"[^|]", " ", markdown[start:end])
        cited, cells = _ids(_citations([row])), [cell.span for cell in row.children]
        yield Statement(row.span, "".join(text), cited, "row" if number else "heading", block, header, cells)


def _sentences(markdown: str, block: Node, number: int) -> Iterator[Statement]:
    first, last = block.children[0].span[0], block.children[-1].span[1]
    text = prose(block.children, (first, last))
    shape = prose(block.children, (first, last), "X")  # so that a sentence may begin or end with code
    if not shape.strip():
        return
    kind: Literal["sentence", "heading"] = "heading" if block.kind == "heading" else "sentence"
    # A sentence runs up to the next one's opening marks, so a marker after its full stop is its own.
    opening = {node.children[0].span[0]: node.span[0] for node in walk(block.children) if node.children}
    starts = [first]
    for start, _ in sentences(shape)[1:] if kind == "sentence" else ():
        start += first
        start -= markdown[start - 1] == "\\"
        while opening.get(start, start) < start:
            start = opening[start]
        starts.append(start)
    cited = _citations(block.children)
    positions = [citation.span[0] for citation in cited]
    for start, following in zip(starts, [*starts[1:], last], strict=True):
        end = start + len(markdown[start:following].rstrip())
        own = cited[bisect_left(positions, start) : bisect_left(positions, end)]
        yield Statement((start, end), text[start - first : end - first], _ids(own), kind, number)
