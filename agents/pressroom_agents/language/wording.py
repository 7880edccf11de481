"""The words that we add to an article, in its language."""

import re
from dataclasses import dataclass

from specs.names import Language


@dataclass(frozen=True)
class Wording:
    colon: str
    comma: str
    semicolon: str
    quoted: str
    aside: str
    figure: str
    source: str
    sources: str
    notes: str
    stated: dict[str, str]
    calculated: str
    operations: dict[str, str]
    superseded: str
    outdated: str
    generated: dict[str, str]
    drafts: dict[str | None, str]
    unfinished: str
    quote_engine: str
    unsourced: str
    unverified: str
    no_font: str
    places: dict[str, str]

    def place(self, place: str) -> str:
        """Readers name places in English: "p. 3", "Sheet1, rows 2-9"."""
        if not self.places:
            return place
        named = _PLACE.sub(
            lambda match: f"第 {match[2].replace(' and ', '、')} {self.places[match[1].rstrip('s')]}", place
        )
        return named.replace(", ", self.comma)


_PLACE = re.compile(
    r"(?:^|(?<=[,;(] )|(?<=[，（]))(pp?\.|(?:page|line|row|slide|paragraph|table)s?) (\d+(?:(?:[-–]| and )\d+)?)\b"
)

WORDING: dict[Language, Wording] = {
    "en": Wording(
        colon=": ",
        comma=", ",
        semicolon="; ",
        quoted="“{}”",
        aside=" ({})",
        figure="Figure {}. ",
        source="Source",
        sources="Sources",
        notes="About this article",
        stated={"brief": "The brief", "note": "An editor’s note"},
        calculated=" (Calculated: {})",
        operations={
            "mean": "the mean of these rows",
            "min": "the lowest value of “{}”",
            "max": "the highest value of “{}”",
            "sum": "the sum of “{}”",
            "count": "the number of values of “{}”",
        },
        superseded="superseded by {}",
        outdated="marked as outdated",
        generated={
            "reference_generation": "AI-generated from a reference photo, so details may differ from the real thing",
            "generation": "AI-generated image",
        },
        drafts={
            None: "Draft: still being written, and not yet accepted.",
            "needs_attention": "Draft: not accepted, with open problems.",
            "blocked": "Draft: the work is blocked.",
            "failed": "Draft: the work failed before it was accepted.",
            "cancelled": "Draft: the work was cancelled before it was accepted.",
        },
        unfinished="This section has not been written yet.",
        quote_engine="This text is quoted from its sources: their sentences were selected and ordered, and their "
        "tables put into words, without a language model.",
        unsourced="This text was written without sources, so its statements have not been checked against any.",
        unverified="Unverified numbers",
        no_font="No font was found for some characters ({}), so this PDF leaves out such emoji and shows the rest "
        "as □. The web page and the Word file have them all.",
        places={},
    ),
    "zh-TW": Wording(
        colon="：",
        comma="，",
        semicolon="；",
        quoted="「{}」",
        aside="（{}）",
        figure="圖 {}\u3000",
        source="資料來源",
        sources="資料來源",
        notes="關於本文",
        stated={"brief": "撰稿需求", "note": "編輯意見"},
        calculated="（計算方式：{}）",
        operations={
            "mean": "各列「{}」的平均",
            "min": "表中「{}」的最小值",
            "max": "表中「{}」的最大值",
            "sum": "「{}」的總和",
            "count": "「{}」的筆數",
        },
        superseded="已由 {} 取代",
        outdated="來源已標示為過時",
        generated={
            "reference_generation": "AI 參考照片生成的圖片，細節可能與實物不同",
            "generation": "AI 生成的圖片",
        },
        drafts={
            None: "草稿：仍在撰寫中，尚未通過審查。",
            "needs_attention": "草稿：未通過審查，尚有問題待處理。",
            "blocked": "草稿：工作受阻，無法繼續。",
            "failed": "草稿：工作失敗，未通過審查。",
            "cancelled": "草稿：工作已取消，未通過審查。",
        },
        unfinished="本節尚未完成。",
        quote_engine="本文摘錄自資料來源：文句為原文引用，經挑選與排序，表格數據則轉述為文字，未使用語言模型。",
        unsourced="本文撰寫時沒有資料來源，內容未經查證。",
        unverified="未經查證的數字",
        no_font="部分字元（{}）沒有可用的字型，本 PDF 略去其中的表情符號，其餘以 □ 表示；"
        "網頁與 Word 版本保有完整文字。",
        places={"p.": "頁", "pp.": "頁", "page": "頁", "line": "行", "row": "列", "slide": "張投影片"}
        | {"paragraph": "段", "table": "個表格"},
    ),
}
