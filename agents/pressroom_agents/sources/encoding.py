"""Bytes to text."""

from charset_normalizer import from_bytes

from specs.errors import BadInput

# What editors and spreadsheets save English and Traditional Chinese in. A short list keeps short files from being misread.
_ENCODINGS = ["utf_8", "cp950", "cp1252", "utf_16"]


def decode(data: bytes, name: str = "The file") -> str:
    """The text of a file, with Unix line ends."""
    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if match is None:
        raise BadInput(f"{name} is not text in UTF-8, UTF-16, Big5 or Windows-1252. Save it as UTF-8.")
    return str(match).replace("\r\n", "\n").replace("\r", "\n")
