"""What the quote engine says in its own words, in both languages."""

from specs.names import Language

_WORDS = {
    "overview": ("Overview", "概述"),
    "timeline": ("Key dates", "大事紀"),
    "and": ("{0} and {1}", "{0}與{1}"),
    "differ": ("The sources differ:", "各來源的說法不同："),
    "no answer": ("The sources don't say.", "來源資料沒有提到。"),
    "not covered": ("The sources don't cover “{0}”.", "來源資料沒有談到「{0}」。"),
    "no subject": (
        "No source names “{0}”, so these passages may be about something else.",
        "來源資料都沒有提到「{0}」，文中的段落可能與它無關。",
    ),
    "short": (
        "The article is shorter than the {0:,} words asked for, because the sources say no more on its topics.",
        "來源資料中的相關內容有限，因此本文短於要求的 {0:,} 字。",
    ),
    "foreign": (
        "Prose in another language was left out, because only a model can translate it.",
        "其他語言的文字未納入本文，因為翻譯需要語言模型。",
    ),
    "no more": ("The sources have nothing more for this section.", "來源資料沒有更多可補充本節的內容。"),
    "no less": ("This section cannot be made shorter by leaving sentences out.", "本節已無法再靠刪減句子來縮短。"),
    "no more on": ("The sources have nothing more on “{0}”.", "來源資料沒有更多關於「{0}」的內容。"),
    "nothing on": ("There was nothing on “{0}” to leave out.", "文中沒有關於「{0}」的內容可刪。"),
    "emptied": ("Nothing is left of this section.", "本節已沒有可引用的內容。"),
    "no section": ("There is no section “{0}”.", "文中沒有「{0}」這一節。"),
    "no chart": ("The sources hold no numbers for the chart asked for: {0}", "來源資料沒有可繪製這張圖的數字：{0}"),
    "no diagram": (
        "The sources list no steps, dates or parts for the diagram asked for: {0}",
        "來源資料沒有可繪製這張示意圖的步驟、日期或組成：{0}",
    ),
}


def say(language: Language, what: str, *values: object) -> str:
    return _WORDS[what][language == "zh-TW"].format(*values)
