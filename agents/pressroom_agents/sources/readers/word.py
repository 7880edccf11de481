"""Word documents."""

import re
from collections.abc import Iterator
from io import BytesIO
from itertools import groupby

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import qn
from lxml.etree import _Element as Element

from pressroom_agents.language.words import SUPERSCRIPT
from pressroom_agents.sources.blocks import Block, Code, Grid, Heading, Paragraph, Source
from pressroom_agents.sources.readers import markdown
from pressroom_agents.sources.readers.layout import could_be_heading

_P, _TABLE, _ROW, _CELL, _TEXT, _LINK, _VALUE = map(qn, ("w:p", "w:tbl", "w:tr", "w:tc", "w:t", "w:hyperlink", "w:val"))
_MARKS = {qn("w:tab"): " ", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_STYLE, _LEVEL, _NUMBERED = (f"{qn('w:pPr')}/{qn(tag)}" for tag in ("w:pStyle", "w:outlineLvl", "w:numPr"))
# Hidden and struck text, text that was moved away, and the second copy that Word keeps of every text box.
_UNSEEN = (
    "//w:r[w:rPr/*[self::w:vanish or self::w:strike][not(@w:val='0' or @w:val='false')]]"
    " | //w:moveFrom | //*[local-name()='Fallback']"
)
_RAISED = "//w:r[w:rPr[w:vertAlign/@w:val='superscript' or w:position/@w:val > 3]]/w:t[string-length() < 4]"
_BOLD = f"{qn('w:rPr')}/{qn('w:b')}"


def blocks(source: Source) -> Iterator[Block]:
    data = source.data
    document = docx.Document(BytesIO(data))
    styles = {style.style_id: (style.name or "").lower() for style in document.styles}
    links = {key: link.target_ref for key, link in document.part.rels.items() if link.is_external}
    for unseen in document.element.xpath(_UNSEEN):
        unseen.getparent().remove(unseen)
    for raised in document.element.xpath(_RAISED):
        raised.text = (raised.text or "").translate(SUPERSCRIPT)
    found = list(_body(document.element.body, styles, links))
    typed = markdown.is_markdown("\n".join(block.text for block in found if isinstance(block, Paragraph)))
    for kind, group in groupby(found, key=lambda block: None if getattr(block, "item", False) else type(block)):
        run = list(group)
        lines = [block for block in run if isinstance(block, Paragraph | Code)]
        if kind is Code:
            yield Code("\n".join(line.text for line in lines), lines[0].place)
        elif kind is Paragraph and typed:
            # Without empty paragraphs between them, each one is a paragraph and not a wrapped line.
            joint = "\n" if any(not line.text for line in lines) else "\n\n"
            texts = [line.text + ("\n" if line.text.startswith("|") else joint) for line in lines]
            places = [line.place for line, text in zip(lines, texts, strict=True) for _ in range(text.count("\n"))]
            yield from markdown.parse("".join(texts), places)
        else:
            yield from (block for block in run if not isinstance(block, Paragraph) or block.text.strip())
    for link in document.part.rels.values():
        if note := re.search("/(footnote|endnote)s$", link.reltype):
            texts = [text for each in parse_xml(link.target_part.blob) if (text := _text(each, {}).strip())]
            yield from [Heading(0, "")] * bool(texts)
            yield from (Paragraph(text, f"{note[1]} {number}") for number, text in enumerate(texts, 1))


def _body(body: Element, styles: dict[str, str], links: dict[str, str]) -> Iterator[Block]:
    """Word does not store pages, so a place counts paragraphs and tables."""
    paragraphs = tables = 0
    for element in _children(body, _P, _TABLE):
        if element.tag == _TABLE:
            tables += 1
            yield Grid(_rows(element), f"table {tables}")
            continue
        text, style = _text(element, links), styles.get(_value(element, _STYLE), "")
        paragraphs += bool(text.strip())
        level = _value(element, _LEVEL)
        if heading := re.fullmatch(r"title|heading (\d)", style):
            yield Heading(int(heading[1] or 0), text)
        elif level.isdigit() and int(level) < 9 and len(text) < 100:
            yield Heading(int(level) + 1, text)
        elif re.search(r"\bcode\b|preformatted", style):
            yield Code(text, f"paragraph {paragraphs}")
        elif could_be_heading(text) and all(run.find(_BOLD) is not None for run in element.iter(qn("w:r"))):
            yield Heading(9, text)
        elif not style.startswith("toc"):
            yield Paragraph(text, f"paragraph {paragraphs}", "list" in style or element.find(_NUMBERED) is not None)


def _children(parent: Element, *tags: str) -> Iterator[Element]:
    """Looks through the content controls and tracked insertions that may wrap them."""
    for child in parent:
        yield from [child] if child.tag in tags else _children(child, *tags)


def _value(element: Element, path: str) -> str:
    found = element.find(path)
    return "" if found is None else str(found.get(_VALUE, ""))


def _text(element: Element, links: dict[str, str]) -> str:
    parts = []
    for each in element.iter(_TEXT, _P, *_MARKS):
        run = each.getparent()
        if each.tag == _P:
            parts.append("" if each is element else "\n\n")
        elif each.tag != _TEXT:
            parts.append(_MARKS[each.tag] if run.tag == qn("w:r") else "")
        else:
            parts.append(text := each.text or "")
            link = run.getparent()
            address = links.get(link.get(qn("r:id")), "") if link.tag == _LINK and run is link[-1] else ""
            if address.startswith(("http://", "https://")) and address != text:
                parts.append(f" ({address})")
    return "".join(parts)


def _rows(table: Element) -> list[list[str]]:
    """A merged cell's words stand in each cell that it covers; a merged figure counts once."""
    rows: list[list[str]] = []
    for line in _children(table, _ROW):
        row = [""] * min(int(_value(line, f"{qn('w:trPr')}/{qn('w:gridBefore')}") or 0), 63)
        for cell in _children(line, _CELL):
            text = " ".join(_text(cell, {}).split())
            merge = cell.find(f"{qn('w:tcPr')}/{qn('w:vMerge')}")
            if merge is not None and merge.get(_VALUE) != "restart" and rows and len(row) < len(rows[-1]):
                text = rows[-1][len(row)] if not row or not re.search(r"\d", rows[-1][len(row)]) else ""
            span = min(int(_value(cell, f"{qn('w:tcPr')}/{qn('w:gridSpan')}") or 1), 63)
            row += [text, *["" if re.search(r"\d", text) else text] * (span - 1)]
        rows.append(row)
    return rows
