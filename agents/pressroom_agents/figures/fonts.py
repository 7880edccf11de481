"""The one font of figures and PDFs. It is installed with us, so no system font is needed."""

from pathlib import Path

from pylopdf_fonts_zh_tw import sans_path

FONT_FAMILY = "Noto Sans TC"  # Latin and Traditional Chinese, in one weight


def font_file() -> Path:
    return sans_path()
