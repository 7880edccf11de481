"""TeX as a small tree of MathML's elements, which each format sets in its own way. Nothing in it is ever run."""

import html
import re
from dataclasses import dataclass, field, replace
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

TOKENS = ("mi", "mn", "mo", "mtext")
LARGE_OPERATORS = frozenset("∑∏∐⋃⋂∫∬∭∮")
_OPERANDS = {
    **dict.fromkeys(("mfrac", "mroot", "msub", "msup", "munder", "mover"), 2),
    **dict.fromkeys(("msubsup", "munderover"), 3),
}
_CONTAINERS = ("msqrt", "mtable", "mtr", "mtd")
_ATTRIBUTES = ("mathvariant", "stretchy", "accent", "linethickness", "columnalign", "form")
_MACROS = re.compile(r"\\(?:[gex]?def|let|(?:re)?new(?:command|environment)|DeclareMathOperator)(?![A-Za-z])")
_ALIGNED = re.compile(r"\\(?:begin|end)\{(?:aligned|align\*?|split|gather(?:ed|\*)?|equation\*?)\}")
_PAIRS = {"(": ")", "[": "]", "{": "}", "|": "|", "‖": "‖"}
_DEEPEST = 16


@dataclass(frozen=True)
class Math:
    tag: str
    children: list["Math"] = field(default_factory=list)
    text: str = ""
    attributes: dict[str, str] = field(default_factory=dict)


def typeset(tex: str) -> Math | None:
    """None if it is not TeX that we can set. It is then shown as it was written."""
    if _MACROS.search(tex):
        return None
    try:
        return _math(convert_to_element(_ALIGNED.sub("", tex), display="block"), 0)
    except Exception:  # the converter's errors share no class, and it also lets IndexError and its like through
        return None


def _math(element: Element, depth: int) -> Math:
    tag, text = element.tag, html.unescape(element.text or "")
    if depth > _DEEPEST or (tag == "mi" and len(text) > 1 and text.startswith("\\")):
        raise ValueError("too deep, or a command that is not known")
    attributes = {name: value for name, value in element.attrib.items() if name in _ATTRIBUTES}
    if tag == "mspace":
        return Math("break") if "linebreak" in element.attrib else Math("mtext", text=_space(element))
    if tag in TOKENS:
        return _token(tag, text, attributes)
    children = [_math(child, depth + 1) for child in element]
    if len(children) != _OPERANDS.get(tag, len(children)):
        raise ValueError("an operand is missing")
    if tag in _OPERANDS or tag in _CONTAINERS:
        return Math(tag, children, attributes=attributes)
    return _row(children)


def _token(tag: str, text: str, attributes: dict[str, str]) -> Math:
    if tag == "mi" and text == "&":
        return Math("tab")
    if tag == "mi" and text == "′":
        return Math("mo", text=text)
    if tag == "mo" and text.isalpha() and text.isascii():  # lim, max
        return Math("mi", text=text, attributes={"mathvariant": "normal"})
    return Math(tag, text=text, attributes=attributes)


def _space(element: Element) -> str:
    width = element.get("width", "")
    if "negative" in width or width.startswith("-"):
        return ""
    return "\u2009" if width.startswith("0") else "\u2003"


def _row(items: list[Math]) -> Math:
    if not any(item.tag in ("break", "tab") for item in items):
        return Math("mrow", _fenced(items))
    rows: list[list[list[Math]]] = [[[]]]
    for item in items:
        if item.tag == "break":
            rows.append([[]])
        elif item.tag == "tab":
            rows[-1].append([Math("mi")])  # so that a sign which opens the cell is spaced as one between two terms
        else:
            rows[-1][-1].append(item)
    return Math("mtable", [Math("mtr", [_cell(cells, n) for n in range(len(cells))]) for cells in rows])


def _cell(cells: list[list[Math]], index: int) -> Math:
    side = ("right", "left")[index % 2] if len(cells) > 1 else "center"
    return Math("mtd", _fenced(cells[index]), attributes={"columnalign": side})


def _fenced(items: list[Math]) -> list[Math]:
    """Each pair of brackets becomes a row of its own, like one between \\left and \\right, and takes any exponent."""
    grouped: list[Math] = []
    opened: list[int] = []
    for item in items:
        closer = item.children[0] if item.tag in ("msub", "msup", "msubsup") else item
        if opened and closer.tag == "mo" and _PAIRS[grouped[opened[-1]].text] == closer.text:
            start = opened.pop()
            row = _bracketed(grouped[start], grouped[start + 1 :], closer)
            grouped[start:] = [row if item is closer else replace(item, children=[row, *item.children[1:]])]
            continue
        if item.tag == "mo" and item.text in _PAIRS and "form" not in item.attributes:
            opened.append(len(grouped))
        grouped.append(item)
    return grouped


def _bracketed(opening: Math, inner: list[Math], closing: Math) -> Math:
    grows = "true" if any(item.tag in ("mtable", "mfrac") for item in inner) else "false"
    first = replace(opening, attributes={"stretchy": grows, "form": "prefix"})
    last = replace(closing, attributes={"stretchy": grows, "form": "postfix"})
    return Math("mrow", [first, *inner, last])


def fences(row: Math) -> tuple[str, list[Math], str] | None:
    """The brackets that grow with a row, and what is between them. Either may be empty."""
    inner = list(row.children)
    opening = inner.pop(0).text if inner and inner[0].attributes.get("form") == "prefix" else ""
    closing = inner.pop().text if inner and inner[-1].attributes.get("form") == "postfix" else ""
    return (opening, inner, closing) if opening or closing else None


def mathml(math: Math) -> str:
    attributes = "".join(f' {name}="{html.escape(value)}"' for name, value in math.attributes.items())
    inner = html.escape(math.text) + "".join(map(mathml, math.children))
    return f"<{math.tag}{attributes}>{inner}</{math.tag}>"
