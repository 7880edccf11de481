"""Every phrase that code puts on a figure or under it, in English and in Chinese."""

from specs.names import Language

_PHRASES = {
    "year": ("Year", "年份"),
    "period": ("Period", "期間"),
    "item": ("Item", "項目"),
    "value": ("Value", "數值"),
    "comma": (", ", "、"),
    "semicolon": ("; ", "；"),
    "and": (" and ", "與"),
    "stop": (".", "。"),
    "space": (" ", ""),
    "of": ("{}: {}", "{}：{}"),
    "aside": ("{} ({})", "{}（{}）"),
    "years": ("{}, {}–{}", "{}（{}–{}）"),
    "periods": ("{}, {} to {}", "{}（{}至{}）"),
    "by": ("{} by {}", "各{1}的{0}"),
    "compared": ("{} compared", "{}的比較"),
    "steps": ("{}, step by step", "{}的步驟"),
    "timeline": ("{}: a timeline", "{}時間軸"),
    "in year": ("{1} in {0}", "{}年為{}"),
    "in": ("{1} in {0}", "{}為{}"),
    "on": ("{1} on {0}", "{}為{}"),
    "from": ("From {} to {}", "{}，{}"),
    "highest": ("Highest: {}", "最高：{}"),
    "lowest": ("Lowest: {}", "最低：{}"),
    "largest": ("Only the largest are shown.", "僅列出數值最大的項目。"),
    "not shown": ("Not shown: {}.", "未列入：{}。"),
    "part": ("Only part of the table is shown.", "僅列出部分資料。"),
    "line": ("Line chart: {}", "折線圖：{}"),
    "bar": ("Bar chart: {}", "長條圖：{}"),
    "diagram": ("Diagram: {}", "示意圖：{}"),
    "in order": ("In order: {}", "依序為：{}"),
    "leads": ("{} leads to {}", "{}指向{}"),
}


def say(language: Language, phrase: str, *parts: str) -> str:
    return _PHRASES[phrase][language != "en"].format(*parts)


def listed(names: list[str], language: Language) -> str:
    return say(language, "and").join(filter(None, [say(language, "comma").join(names[:-1]), names[-1]]))


def as_sentences(parts: list[str], language: Language) -> str:
    closed = (part if part.endswith(("?", "？", "。", ".")) else part + say(language, "stop") for part in parts if part)
    return say(language, "space").join(closed)
