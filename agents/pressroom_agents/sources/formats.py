"""Which files are sources and which are images, by name. Knowing this loads no reader."""

from pathlib import PurePosixPath
from urllib.parse import urlsplit

READERS = {  # suffix: module in readers/
    ".md": "markdown",
    ".markdown": "markdown",
    ".mdx": "markdown",
    ".txt": "text",
    ".text": "text",
    ".rst": "text",
    ".pdf": "pdf",
    ".docx": "word",
    ".pptx": "slides",
    ".html": "page",
    ".htm": "page",
    ".xhtml": "page",
    ".csv": "delimited",
    ".tsv": "delimited",
    ".xlsx": "workbook",
    ".xlsm": "workbook",
    ".xls": "workbook",
    ".ods": "workbook",
    ".json": "records",
    ".jsonl": "records",
    ".ndjson": "records",
}
IMAGES = frozenset({".png", ".jpg", ".jpeg", ".webp", ".heic", ".heif", ".avif", ".gif", ".bmp", ".tif", ".tiff"})
SOURCE_FORMATS = "PDF, DOCX, PPTX, HTML, Markdown, text, CSV, TSV, XLSX or JSON"
# A fetched file keeps its URL as its name. Where the URL does not show the format, this and a suffix follow it.
FORMAT_MARK = "#as"


def is_url(name: str) -> bool:
    return name.lower().startswith(("http://", "https://"))


def suffix(name: str) -> str:
    """The suffix that says how to read a file or a URL. A URL that shows none is a web page."""
    if not is_url(name):
        return PurePosixPath(name).suffix.lower()
    shown = name.partition(FORMAT_MARK)[2] or PurePosixPath(urlsplit(name).path).suffix.lower()
    return shown if shown in READERS else ".html"
