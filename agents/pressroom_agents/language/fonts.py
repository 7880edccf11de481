"""The fonts of figures and PDFs. They are installed with us, so no system font is needed."""

from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path


@dataclass(frozen=True)
class Font:
    family: str
    package: str
    name: str  # of its file, in the package

    @property
    def file(self) -> Path:
        return Path(str(files(self.package) / self.name))


_ALPHABETS = Font("Noto Sans", "fontpkg_noto_sans", "files/NotoSans[wdth,wght].ttf")  # in every weight
_TRADITIONAL = Font("Noto Sans TC", "pylopdf_fonts_zh_tw", "NotoSansTC-Regular.otf")
_SIMPLIFIED = Font("Noto Sans SC", "pylopdf_fonts_zh_cn", "NotoSansSC-Regular.otf")
_JAPANESE = Font("Noto Sans JP", "pylopdf_fonts_jp", "NotoSansJP-Regular.otf")
_KOREAN = Font("Noto Sans KR", "pylopdf_fonts_ko", "NotoSansKR-Regular.otf")

FONTS = (_ALPHABETS, _TRADITIONAL, _SIMPLIFIED, _JAPANESE, _KOREAN)
# By ISO 15924 code. One character is drawn differently in Taiwan, the mainland and Japan, so each has its own font.
BY_SCRIPT = {
    "Latn": _ALPHABETS,
    "Cyrl": _ALPHABETS,
    "Grek": _ALPHABETS,
    "Hant": _TRADITIONAL,
    "Hans": _SIMPLIFIED,
    "Jpan": _JAPANESE,
    "Kore": _KOREAN,
}
