"""The words that this package turns on, as its lists spell them."""

import re

from pressroom_agents.language.words import fold

_TRADITIONAL = str.maketrans(
    "画绘换车动变样别许准须这说图为蓝红绿黄阴浅渐层杂体产实维状后仅无没关系写与并请将铺设计帮调饰",
    "畫繪換車動變樣別許准須這說圖為藍紅綠黃陰淺漸層雜體產實維狀後僅無沒關係寫與並請將鋪設計幫調飾",
)
_KEY_WORDS = "redraw redrawn regenerate regenerated repaint retouch untouched unchanged original background exactly"
# Two letters swapped; in the long words, where that makes no other word, also one dropped or doubled.
_SLIPS = {
    slip: word
    for word in [*_KEY_WORDS.split(), "change", "touch", "keep", "leave", "modify", "dont", "the"]
    for n in range(1, len(word) - 1)
    for slip in [word[:n] + word[n + 1] + word[n] + word[n + 2 :]]
    + ([word[:n] + word[n + 1 :], word[: n + 1] + word[n:]] if word in _KEY_WORDS.split() else [])
}
_SLIPS |= {f"{verb}nt": f"{verb}n't" for verb in ("do", "does", "did", "is", "are", "must", "should", "would", "ca")}
_SLIPS |= {"dnt": "don't", "u": "you", "n": "and"}
_SLIPS |= {
    "重劃": "重畫",
    "重話": "重畫",
    "重會": "重繪",
    "從新": "重新",
    "從畫": "重畫",
    "被景": "背景",
    "不淮": "不准",
}
_WORD = re.compile(r"[a-z]+|(?<![尊嚴體])重[劃話會](?!區)|從[新畫]|被景|不淮")


def respelled(text: str) -> str:
    """Folded, in Traditional characters, and without the commonest slips of typing."""
    return _WORD.sub(lambda word: _SLIPS.get(word[0], word[0]), " ".join(fold(text).translate(_TRADITIONAL).split()))
