"""The colours that can be named with no model: CSS's, a few more in English, and the common ones in Chinese."""

import colorsys
import re

from PIL import ImageColor

_CHINESE = {
    "白": "white", "黑": "black", "灰": "gray", "紅": "red", "橘": "orange", "橙": "orange", "黃": "yellow",
    "綠": "green", "藍": "blue", "紫": "purple", "粉紅": "pink", "棕": "brown", "咖啡": "brown", "米": "beige",
    "米白": "offwhite", "金": "gold", "銀": "silver", "天藍": "skyblue", "海軍藍": "navy", "象牙白": "ivory",
}  # fmt: skip
_BEYOND_CSS = {
    "offwhite": "#faf9f6", "cream": "#fffdd0", "charcoal": "#36454f", "navyblue": "#000080",
    # CSS has these lighter than its plain grey, and its brown is a red.
    "darkgray": "#404040", "darkgrey": "#404040", "brown": "#8b4513",
}  # fmt: skip
_SHADES = {
    "light": "light", "pale": "light", "淺": "light", "淡": "light", "dark": "dark", "深": "dark",
    "pure": "", "plain": "", "純": "", "": "",
}  # fmt: skip
_CODE = re.compile(r"#(?:[0-9a-f]{3}){1,2}|rgb\((?:\d{1,3},){2}\d{1,3}\)")
_DARKER = 0.7


def colour_named(words: str) -> str | None:
    """As #rrggbb, if these words are one colour and nothing else."""
    name = re.sub(r"[ -]", "", words.lower()).removesuffix("色")
    if _CODE.fullmatch(name):
        return _hex([min(channel, 255) for channel in ImageColor.getrgb(name)])
    for word, shade in _SHADES.items():
        if name.startswith(word):
            base = _CHINESE.get(name.removeprefix(word), name.removeprefix(word))
            if exact := _known(shade + base):
                return exact
            if plain := _known(base):
                return shaded(plain, lighter=shade == "light")
    return None


def shaded(colour: str, *, lighter: bool) -> str:
    hue, light, saturation = colorsys.rgb_to_hls(*(channel / 255 for channel in ImageColor.getrgb(colour)[:3]))
    light = (light + 1) / 2 if lighter else light * _DARKER
    return _hex([round(channel * 255) for channel in colorsys.hls_to_rgb(hue, light, saturation)])


def _known(name: str) -> str | None:
    if name in ImageColor.colormap and name not in _BEYOND_CSS:
        return _hex(list(ImageColor.getrgb(name)))
    return _BEYOND_CSS.get(name)


def _hex(channels: list[int]) -> str:
    return "#" + bytes(channels[:3]).hex()
