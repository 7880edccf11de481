"""An edition as a PDF. article.typ gets the tree as data, so no text is ever read as Typst."""

import json
import re
import shutil
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typst

from pressroom_agents.render.edition import Edition
from pressroom_agents.render.fonts import FONT_FAMILY, font_file
from pressroom_agents.render.highlight import highlighted
from pressroom_agents.render.tree import Node, address, joined, walk

_EMOJI = re.compile("[\U0001f000-\U0001faff\u2705\u2728\u274c\u2b50\ufe0f\u200d]")  # no font of ours has them


def pdf(edition: Edition, images: Mapping[str, bytes]) -> bytes:
    data = {
        "title": _EMOJI.sub("", edition.title),
        "chinese": edition.language == "zh-TW",
        "font": FONT_FAMILY,
        "sources": edition.words.sources,
        "draft": _nodes(edition.draft),
        "parts": [
            {
                "blocks": _nodes(part.blocks),
                "plates": [
                    {key: getattr(plate, key) for key in ("number", "label", "caption", "credit", "alt")}
                    for plate in part.plates
                ],
            }
            for part in edition.parts
        ],
        "notes": _nodes(edition.notes),
        "footnotes": [_nodes(note.nodes) for note in edition.footnotes],
    }
    with TemporaryDirectory() as folder:
        root = Path(folder)
        (root / "article.json").write_text(json.dumps(data), "utf-8")
        for plate in edition.plates:
            (root / f"{plate.number}.png").write_bytes(images[plate.placed.figure.image])
        template = shutil.copy(Path(__file__).with_name("article.typ"), root)
        return typst.compile(str(template), font_paths=[str(font_file().parent)], ignore_system_fonts=True)


def _nodes(nodes: list[Node], depth: int = 0) -> list[dict[str, Any]]:
    return [_node(node, depth) for node in joined(nodes)]


def _node(node: Node, depth: int) -> dict[str, Any]:
    data: dict[str, Any] = {
        "kind": node.kind,
        "text": _EMOJI.sub("", node.text),
        "info": node.info,
        "number": node.number,
    }
    if node.kind == "link":
        data["info"] = address(node)
    elif node.kind == "code_block":
        data["runs"] = [
            (_EMOJI.sub("", text), colour) for text, colour in highlighted(node.text.expandtabs(4), node.info)
        ]
    elif node.kind == "list":
        data["tight"] = any(block.tight for item in node.children for block in item.children)
    children = node.children
    if depth > 8 and node.kind in ("list", "quote"):  # Typst limits how deep its functions may call
        data["kind"], children = "quote", [leaf for leaf in walk(children) if leaf.kind in ("paragraph", "code_block")]
    return data | {"children": _nodes(children, depth + 1)}
