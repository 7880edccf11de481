"""Bytes to text."""

import chardet

from specs.errors import BadInput

# What English and Traditional Chinese are saved in. A short list keeps short files from being misread.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp950", "cp1252"]


def decode(data: bytes, name: str = "The file") -> str:
    """The text of a file, with Unix line ends."""
    blank = None if data.strip() else "utf-8"  # white space alone matches no encoding
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1, no_match_encoding=blank)
    if found["encoding"] is None:
        raise BadInput(f"{name} is not text in UTF-8, UTF-16, Big5 or Windows-1252. Save it as UTF-8 text.")
    return data.decode(found["encoding"], "replace").replace("\r\n", "\n").replace("\r", "\n")
