"""Which files are sources and which are images, by name. Knowing this loads no reader."""

from collections.abc import Collection, Iterable
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from specs import limits

_LANGUAGES = {  # the name that a code fence gives it: its suffixes
    "python": "py pyi", "go": "go", "rust": "rs", "javascript": "js mjs cjs jsx", "typescript": "ts tsx mts",
    "java": "java", "kotlin": "kt kts", "scala": "scala", "groovy": "groovy gradle", "c": "c h",
    "cpp": "cc cpp cxx hh hpp", "csharp": "cs", "fsharp": "fs", "objective-c": "m mm", "swift": "swift", "ruby": "rb",
    "php": "php", "perl": "pl pm", "lua": "lua", "r": "r", "julia": "jl", "dart": "dart", "elixir": "ex exs",
    "erlang": "erl", "haskell": "hs", "ocaml": "ml", "clojure": "clj", "zig": "zig", "solidity": "sol",
    "vue": "vue", "svelte": "svelte", "css": "css", "scss": "scss", "sql": "sql", "graphql": "graphql",
    "protobuf": "proto", "terraform": "tf hcl", "nix": "nix", "cmake": "cmake", "latex": "tex", "diff": "diff patch",
    "bash": "sh bash zsh", "powershell": "ps1", "batch": "bat", "make": "mk", "dockerfile": "dockerfile",
    "yaml": "yml yaml", "toml": "toml", "ini": "ini cfg conf", "properties": "properties", "xml": "xml",
    "json": "jsonc json5", "text": "mod",
}  # fmt: skip
CODE = {f".{each}": language for language, suffixes in _LANGUAGES.items() for each in suffixes.split()}
_KNOWN_NAMES = {"dockerfile": ".dockerfile", "makefile": ".mk", "gemfile": ".rb", "readme": ".txt", "license": ".txt"}

READERS = dict.fromkeys(CODE, "code") | {  # suffix: module in readers/
    ".md": "markdown",
    ".markdown": "markdown",
    ".mdx": "markdown",
    ".txt": "text",
    ".text": "text",
    ".log": "text",
    ".rst": "text",
    ".pdf": "pdf",
    ".docx": "word",
    ".docm": "word",
    ".dotx": "word",
    ".pptx": "slides",
    ".pptm": "slides",
    ".ppsx": "slides",
    ".odt": "open_text",
    ".epub": "epub",
    ".ipynb": "notebook",
    ".eml": "mail",
    ".mbox": "mail",
    ".html": "page",
    ".htm": "page",
    ".xhtml": "page",
    ".csv": "delimited",
    ".tsv": "delimited",
    ".parquet": "parquet",
    ".xlsx": "workbook",
    ".xlsm": "workbook",
    ".xls": "workbook",
    ".ods": "workbook",
    ".json": "records",
    ".jsonl": "records",
    ".ndjson": "records",
}
# Documents that no reader takes. One in a folder of sources is a source that could not be read, not a stray file.
UNREADABLE = frozenset({".doc", ".ppt", ".rtf", ".msg", ".odp", ".pages", ".numbers", ".xlsb", ".mobi"})
LARGE_TABLES = frozenset({".csv", ".tsv", ".xlsx", ".xlsm", ".parquet"})
IMAGES = frozenset({".png", ".jpg", ".jpeg", ".webp", ".heic", ".heif", ".avif", ".gif", ".bmp", ".tif", ".tiff"})
SOURCE_FORMATS = "PDF, DOCX, PPTX, ODT, EPUB, EML, HTML, Markdown, text, CSV, TSV, XLSX, Parquet, JSON or source code"
# A fetched file keeps its URL as its name. Where the URL does not show the format, this and a suffix follow it.
FORMAT_MARK = "#as"


def most_bytes(name: str) -> int:
    return limits.TABLE_FILE_BYTES if suffix(name) in LARGE_TABLES else limits.FILE_BYTES


def is_image(name: str) -> bool:
    return suffix(name) in IMAGES


def is_url(name: str) -> bool:
    return name.lower().startswith(("http://", "https://"))


def suffix(name: str) -> str:
    """The suffix that says how to read a file or a URL. A URL that shows none is a web page."""
    if not is_url(name):
        path = PurePosixPath(name.lower())
        return path.suffix or _KNOWN_NAMES.get(path.name, "")
    if (marked := name.partition(FORMAT_MARK)[2]) in READERS:
        return marked
    shown = PurePosixPath(urlsplit(name).path).suffix.lower()
    return shown if shown in READERS and shown not in CODE else ".html"  # index.php is a page


def named_in(given: Collection[str], names: Iterable[str]) -> set[str]:
    """The sources that a brief's list means. It gives a URL without the mark that fetching may add."""
    return {name for name in names if name in given or (is_url(name) and name.partition(FORMAT_MARK)[0] in given)}
