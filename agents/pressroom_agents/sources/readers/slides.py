"""PowerPoint decks: text, tables, the data behind charts, and speaker notes."""

import re
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import zip_longest
from typing import Any

from pptx import Presentation
from pptx.shapes.group import GroupShape

from pressroom_agents.sources.blocks import Block, Grid, Heading, Notice, Paragraph, Source
from pressroom_agents.sources.readers.workbook import cell_text
from pressroom_agents.sources.tabular.amounts import amount
from pressroom_agents.sources.tabular.grid import pair

_FURNITURE = ("SLIDE_NUMBER", "FOOTER", "DATE")
_MOST_BOXES = 200  # more than this is a drawing


def blocks(source: Source) -> Iterator[Block]:
    data = source.data
    for number, slide in enumerate(Presentation(BytesIO(data)).slides, 1):
        place, title = f"slide {number}", slide.shapes.title
        if slide.element.get("show") == "0":
            yield Notice(place, "this slide is hidden, and is left out. Unhide it to use it.")
            continue
        yield Heading(1 if number == 1 else 2, title.text if title is not None else "")
        yield from _shapes((shape for shape in slide.shapes if shape != title), place)
        if slide.has_notes_slide and (notes := slide.notes_slide.notes_text_frame):
            yield from (Paragraph(paragraph.text, f"{place} notes") for paragraph in notes.paragraphs)


def _shapes(shapes: Iterable[Any], place: str) -> Iterator[Block]:
    shapes = sorted(shapes, key=_position)
    labels = _labels(shapes)
    taken = {id(label) for label in labels.values()}
    for index, shape in enumerate(shapes):
        if id(shape) in taken:
            continue
        if index in labels:
            yield pair(labels[index].text_frame.text, shape.text_frame.text, place)
        elif isinstance(shape, GroupShape):
            yield from _shapes(shape.shapes, place)
        elif getattr(shape, "has_table", False):
            yield Grid([[cell.text for cell in row.cells] for row in shape.table.rows], place)
        elif getattr(shape, "has_chart", False):
            yield from _chart(shape.chart, place)
        elif shape.has_text_frame and not (shape.is_placeholder and shape.placeholder_format.type.name in _FURNITURE):
            yield from (Paragraph(paragraph.text, place, item=True) for paragraph in shape.text_frame.paragraphs)


def _labels(shapes: list[Any]) -> dict[int, Any]:
    """For each box that holds a figure alone, the nearest box of a few words above or under it."""
    boxes = {i: shape for i, shape in enumerate(shapes[:_MOST_BOXES]) if shape.has_text_frame and shape.height}
    texts = {i: box.text_frame.text.strip() for i, box in boxes.items() if not box.is_placeholder}
    words = [boxes[i] for i, text in texts.items() if 0 < len(text) < 80 and not amount(text)]
    labels = {}
    for index in (i for i, text in texts.items() if amount(text) and not re.fullmatch(r"0?\d", text)):
        box = boxes[index]
        stacked = [each for each in words if abs(2 * (each.left - box.left) + each.width - box.width) < box.width]
        gaps = [max(each.top - box.top - box.height, box.top - each.top - each.height) for each in stacked]
        if gaps and min(gaps) < box.height:
            labels[index] = stacked[gaps.index(min(gaps))]
    return labels


def _position(shape: Any) -> tuple[int, int]:
    """Placeholders keep the order of the layout, and come before loose shapes, which are read from the top."""
    return (-1, 0) if shape.is_placeholder else (shape.top or 0, shape.left or 0)


def _chart(chart: Any, place: str) -> Iterator[Block]:
    title = chart.chart_title.text_frame.text if chart.has_title else ""
    for plot in chart.plots:
        if not len(plot.categories):
            yield Notice(place, "a scatter chart's points are not read. Add its data as a table.")
            continue
        series = list(plot.series)
        rows = zip_longest(plot.categories, *(each.values for each in series))
        header = ["Category", *(each.name for each in series)]
        yield Grid([header, *([cell_text(value) for value in row] for row in rows)], place, title, "point", headed=True)
