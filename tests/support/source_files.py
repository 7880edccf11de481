"""Writes the same content in each format that Pressroom reads.

Content is a list of parts: a str is a paragraph, a Title is a heading, and a list of rows is a table.
"""

import csv
import html
import json
from io import BytesIO, StringIO

from pressroom_agents.language.fonts import BY_SCRIPT


class Title(str):
    pass


def as_markdown(parts):
    def table(rows):
        return "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]])

    blocks = [table(p) if isinstance(p, list) else f"## {p}" if isinstance(p, Title) else p for p in parts]
    return "\n\n".join(blocks).encode()


def as_text(parts):
    def table(rows):
        return "\n".join("".join(cell.ljust(24) for cell in row) for row in rows)

    blocks = [table(p) if isinstance(p, list) else f"{p}\n-----" if isinstance(p, Title) else p for p in parts]
    return "\n\n".join(blocks).encode()


def as_html(parts):
    def block(part):
        if isinstance(part, list):
            return f"<table>{''.join('<tr>' + ''.join(f'<td>{html.escape(c)}' for c in row) for row in part)}</table>"
        return f"<h2>{html.escape(part)}</h2>" if isinstance(part, Title) else f"<p>{html.escape(part)}</p>"

    return "\n".join(map(block, parts)).encode()


def typeset(markup):
    import typst

    font = BY_SCRIPT["Hant"]
    preamble = f'#set text(font: ("Libertinus Serif", "{font.family}"))\n'
    return typst.compile((preamble + markup).encode(), font_paths=[font.file.parent], ignore_system_fonts=True)


def as_pdf(parts, setup=""):
    def quoted(text):
        return json.dumps(text, ensure_ascii=False)

    def block(part):
        if isinstance(part, list):
            return f"#table(columns: {len(part[0])}, {', '.join(quoted(cell) for row in part for cell in row)})"
        return f"#heading({quoted(part)})" if isinstance(part, Title) else f"#{quoted(part)}"

    return typeset("\n\n".join([setup, *map(block, parts)]))


def saved(document):
    buffer = BytesIO()
    document.save(buffer)
    return buffer.getvalue()


def as_docx(parts):
    import docx

    document = docx.Document()
    for part in parts:
        if isinstance(part, list):
            for line, row in zip(document.add_table(len(part), len(part[0])).rows, part, strict=True):
                for cell, text in zip(line.cells, row, strict=True):
                    cell.text = text
        else:
            document.add_paragraph(part, "Heading 2" if isinstance(part, Title) else None)
    return saved(document)


def as_pptx(parts):
    import pptx

    deck = pptx.Presentation()
    for part in parts:
        if isinstance(part, Title):
            slide = deck.slides.add_slide(deck.slide_layouts[1])
            slide.shapes.title.text = part
        elif isinstance(part, list):
            table = slide.shapes.add_table(len(part), len(part[0]), 0, 0, 10**6, 10**6).table
            for y, row in enumerate(part):
                for x, text in enumerate(row):
                    table.cell(y, x).text = text
        else:
            slide.placeholders[1].text_frame.add_paragraph().text = part
    return saved(deck)


def as_csv(rows):
    buffer = StringIO()
    csv.writer(buffer).writerows(rows)
    return buffer.getvalue().encode()


def as_json(rows):
    return json.dumps([dict(zip(rows[0], row, strict=True)) for row in rows[1:]], ensure_ascii=False).encode()


def as_xlsx(rows, formats=None):
    """`formats` has a number format by column."""
    import xlsxwriter

    buffer = BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Sales")
        styles = {x: book.add_format({"num_format": code}) for x, code in (formats or {}).items()}
        for y, row in enumerate(rows):
            for x, value in enumerate(row):
                sheet.write(y, x, value, styles.get(x))
    return buffer.getvalue()


DOCUMENTS = {"md": as_markdown, "txt": as_text, "html": as_html, "pdf": as_pdf, "docx": as_docx, "pptx": as_pptx}
TABLES = {"csv": as_csv, "json": as_json, "xlsx": as_xlsx}
