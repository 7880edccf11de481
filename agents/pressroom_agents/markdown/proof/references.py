"""Slips in a whole draft's figure numbers, captions and footnotes. Only the author can mend them."""

import re
from collections.abc import Iterator

from pressroom_agents.markdown.markup import prose
from pressroom_agents.markdown.proof.slip import Slip
from pressroom_agents.markdown.tree import Node, walk

FIGURE = re.compile(r"(?:\bFigure|\bFig\.|(?<![地意企試構插截草藍版])圖) ?(\d{1,3})(?![\d%]|[.,]\d)")
_CAPTION = re.compile(rf" *{FIGURE.pattern} *(?:[.:：、\u3000—–]|$)")


def reference_slips(blocks: list[Node]) -> Iterator[Slip]:
    nodes = list(walk(blocks))
    yield from _figures(nodes)
    yield from _footnotes(nodes)


def _figures(nodes: list[Node]) -> Iterator[Slip]:
    paragraphs = [(node.span[0], prose(node.children, node.span)) for node in nodes if node.kind == "paragraph"]
    captions = [(start, match) for start, text in paragraphs if (match := _CAPTION.match(text))]
    images = [node for node in nodes if node.kind == "raw" and node.text.startswith("![")]
    for image in images:
        if image.text.startswith("![]"):
            yield Slip(image.span, None, "This image has no alt text.")
    for due, (start, caption) in enumerate(captions, 1):
        if int(caption[1]) != due:
            span = (start + caption.start(1), start + caption.end(1))
            yield Slip(span, None, f"This is figure {due} of the draft, and its caption says {caption[1]}.")
    numbers = {int(caption[1]) for _, caption in captions} or set(range(1, len(images) + 1))
    for start, text in paragraphs if numbers else ():
        for match in FIGURE.finditer(text):
            if int(match[1]) not in numbers:
                yield Slip((start + match.start(), start + match.end()), None, f"There is no figure {match[1]}.")


def _footnotes(nodes: list[Node]) -> Iterator[Slip]:
    cited, defined = {node.text for node in nodes if node.kind == "cite"}, set()
    for node in nodes:
        if node.kind == "definition":
            if node.info in defined or node.info not in cited:
                fault = "is defined twice" if node.info in defined else "is never cited"
                yield Slip(node.span, None, f"Footnote {node.info} {fault}.")
            defined.add(node.info)
