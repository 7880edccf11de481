"""Colours, as people name them in English and Chinese."""

import colorsys
import re
from collections.abc import Iterator
from dataclasses import dataclass

from PIL import ImageColor

from pressroom_agents.sources.request.phrases import phrases

_CHINESE = {
    "白": "white", "黑": "black", "灰": "gray", "紅": "red", "橘": "orange", "橙": "orange", "黃": "yellow",
    "綠": "green", "藍": "blue", "紫": "purple", "粉紅": "pink", "粉": "pink", "棕": "saddlebrown", "褐": "saddlebrown",
    "咖啡": "saddlebrown", "米": "beige", "米白": "offwhite", "米黃": "beige", "金": "gold", "銀": "silver",
    "天藍": "skyblue", "天空藍": "skyblue", "水藍": "lightblue", "粉藍": "powderblue", "海軍藍": "navy", "藏青": "navy",
    "寶藍": "royalblue", "靛": "indigo", "藍綠": "teal", "墨綠": "darkgreen", "薄荷綠": "mint", "橄欖綠": "olive",
    "酒紅": "burgundy", "桃紅": "deeppink", "象牙白": "ivory", "奶油": "cream", "奶茶": "tan", "卡其": "khaki",
    "鐵灰": "charcoal", "炭灰": "charcoal", "銀灰": "silver", "杏": "peach", "珊瑚": "coral", "薰衣草紫": "lavender",
    "青": "teal",
}  # fmt: skip
_BEYOND_CSS = {
    "offwhite": "#faf9f6", "cream": "#fffdd0", "charcoal": "#36454f", "mint": "#bdf0d4", "mintgreen": "#bdf0d4",
    "burgundy": "#800020", "peach": "#ffdab9", "navyblue": "#000080", "sage": "#b2bfa0", "sagegreen": "#b2bfa0",
    "lilac": "#c8a2c8", "mustard": "#e1ad01", "terracotta": "#c8674a", "taupe": "#b3a394", "golden": "#ffd700",
    "olivegreen": "#808000", "charcoalgrey": "#36454f", "charcoalgray": "#36454f",
    # CSS has these lighter than its plain grey, and its brown is a red.
    "darkgray": "#404040", "darkgrey": "#404040", "brown": "#8b4513",
}  # fmt: skip
_THINGS = {"snow", "linen", "wheat", "tomato", "chocolate", "seashell", "peru", "orchid", "thistle"}
_NAMES = (set(ImageColor.colormap) - _THINGS) | set(_BEYOND_CSS)
_LIGHT = ("light", "pale", "pastel", "soft", "baby", "淺", "淡")
_DARK = ("dark", "deep", "深", "暗")
_CODE = re.compile(r"#(?:[0-9a-f]{6}|[0-9a-f]{3})(?![0-9a-z])|rgb ?\( ?\d{1,3}[ ,/]+\d{1,3}[ ,/]+\d{1,3} ?\)")
_WORD = re.compile("[a-z]+")
_HAN_NAME = phrases("", f"([淺淡深暗])?({'|'.join(sorted(_CHINESE, key=len, reverse=True))})色?")


@dataclass(frozen=True)
class Colour:
    hex: str
    start: int
    end: int


def colours(text: str) -> list[Colour]:
    """Every colour that a folded text names, in order."""
    found = [*_english(text)]
    for match in _CODE.finditer(text):
        channels = [min(255, int(n)) for n in re.findall(r"\d+", match[0])] if match[0][0] == "r" else None
        found.append(Colour(_hex(channels or list(ImageColor.getrgb(match[0]))), *match.span()))
    found += [Colour(_shade(match[1], _CHINESE[match[2]]), *match.span()) for match in _HAN_NAME.finditer(text)]
    return sorted(found, key=lambda colour: colour.start)


def _english(text: str) -> Iterator[Colour]:
    words = list(_WORD.finditer(text))
    n = 0
    while n < len(words):
        for length in (3, 2, 1):
            run = words[n : n + length]
            name = "".join(word[0] for word in run)
            if name in _NAMES and run[-1].end() - run[0].start() < len(name) + len(run):
                shade = words[n - 1] if n and words[n - 1][0] in _LIGHT + _DARK else None
                yield Colour(_shade(shade[0] if shade else None, name), (shade or run[0]).start(), run[-1].end())
                n += len(run) - 1
                break
        n += 1


def _shade(shade: str | None, name: str) -> str:
    prefix = "light" if shade in _LIGHT else "dark" if shade else ""
    if prefix + name in _NAMES or not prefix:
        return _hex(list(ImageColor.getrgb(_BEYOND_CSS.get(prefix + name, prefix + name))))
    return shaded(_shade(None, name), lighter=prefix == "light")


def shaded(colour: str, *, lighter: bool) -> str:
    hue, light, saturation = colorsys.rgb_to_hls(*(channel / 255 for channel in ImageColor.getrgb(colour)[:3]))
    light = (light + 1) / 2 if lighter else light * 0.7
    return _hex([round(channel * 255) for channel in colorsys.hls_to_rgb(hue, light, saturation)])


def _hex(channels: list[int]) -> str:
    return "#" + bytes(channels[:3]).hex()
