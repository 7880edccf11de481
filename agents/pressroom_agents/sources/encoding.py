"""Bytes to text."""

import chardet

from specs.errors import BadInput

# Unicode, and the code pages that Windows saves in. With rarer ones among them, short files are misread.
_ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be cp950 gb18030 cp932 cp949 cp1252 cp1250 cp1251".split()


def decode(data: bytes, name: str = "The file") -> str:
    """The text of a file, with Unix line ends."""
    blank = None if data.strip() else "utf-8"  # white space alone matches no encoding
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1, no_match_encoding=blank)
    if found["encoding"] is None:
        raise BadInput(f"{name} is not text in a known encoding. Save it as UTF-8 text.")
    return data.decode(found["encoding"], "replace").replace("\r\n", "\n").replace("\r", "\n")
