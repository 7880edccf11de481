"""Where in a clause the new background is named, and whether that is a colour, a gradient or a scene."""

import re
from typing import Any

from pressroom_agents.sources.request.colours import colours
from pressroom_agents.sources.request.lexicon import BACK, BACK_ZH
from pressroom_agents.sources.request.phrases import lead_in, phrases
from pressroom_agents.sources.request.stance import stance

_GRADIENT = phrases("gradient|fad(?:e|es|ing)|ombre", "漸層|漸變")
_DIRECTIONS = {
    "horizontal": phrases("horizontal\\w*|left|right", "水平|橫向|左|右"),
    "radial": phrases("radial|cent(?:re|er)|vignette", "放射|中心|中間|徑向"),
    "vertical": phrases("vertical\\w*|top|bottom", "垂直|上[到至而往]下"),
}
_WHICH = r"(?: colou?r| only| alone| out)?(?: (?:from|of|behind|in) [\w ]{1,40}?(?= (?:to|with|into) ))?"
_BECOMES = r" (?:\w+ ){0,3}?(?:to be|to|with|into|for|be|becomes?|as(?! it | is)|of)\b"
_NO_PLACE = r"(?:my|our|the (?:\w+ )?(?:listing|shop|store|site|website|catalog\w*|ad|photo|picture|image))\b"
_LEAD = r"\b(?:on|onto|against|over|in front of|with|use|add|give \w+|want|need|generate|create|to|in)"
_PUT = r"\b(?:put|place|set|show|move|drop|stand|park|composite|paste|sit)\b"
# Where the words for the new background stand. The first that yields a background is taken.
_DESTINATIONS = [
    re.compile(pattern)
    for pattern in (
        rf"\b{BACK}{_WHICH}(?: ?[:=]|{_BECOMES}(?! {_NO_PLACE}| chang| replac| swap))(.+)",
        rf"\b(?:make|turn|paint|colou?r|set|want|need) (?:the|its) {BACK} (.+)",
        rf"{_LEAD} ((?!the {BACK}|its )(?:(?! on | against | with ).){{1,80}}?) {BACK}",
        rf"{_PUT}.{{1,40}}? (?:on|onto|in|into|against|at|in front of) (.+)",
        rf"^(?!.*\b(?:chang|replac|swap|remov|keep|leave|the|only|just|redraw|regenerat))(.{{1,60}}) {BACK}",
        rf"{BACK_ZH}(?:顏色)?[^,]{{0,8}}?(?:[換改變設做弄調畫繪][成為到作]|改用|換上|採用|使用|請用|:)(.+)",
        rf"(?:[換改變做][成為上個]|改用|加上|配上?|使用|放[在到]|生成|[用換])(.{{1,30}}?)的?{BACK_ZH}",
        rf"{BACK_ZH}(?:顏色)?(?:要用|就用|用|要|[換改])(.+)",
        r"(?:[放擺停移貼][在到]|置於|合成到)(.+)",
        r"\b(?:swap|replace|fill) (?:the (?:table|desk|floor|wall|room|sky)|.{0,12}what.{1,40}?) (?:with|for) (.+)",
        r"(?:everything else|the rest|behind \w+(?: \w+)?) (?:with|to|into|be) (.+)",
        r"(?:後[面方]|其[他餘])[^,]{0,3}[換改][成為](.+)",
    )
]
_FILLER = phrases(
    f"""{BACK}|an?|the|it|its|them|this|that|one|some|something|anything|any|please|thanks|make|use|try|go|put|set
    turn|change[ds]?|switch|swap|replaced?|want|prefer|like|need
    i|i'd|we|me|be|is|should|must|would|can|could|you|let's|to|into|from|with|for|on|of|in|at|and|or|as|instead
    rather|just|only|now|time|again|too|also|actually|same|else
    plain|pure|solid|flat|clean|cleaner|simple|neutral|seamless|smooth|soft|subtle|bright|nice|nicer|better|new
    different|another|other|studio|professional|uniform|matte|even|completely|all|fully
    colou?r(?:ed)?|tone|shade|hex|gradient|fad(?:e|es|ing)|vertical|horizontal|radial|top|bottom|left|right
    cent(?:re|er)|edges?|warm|cool|light|e-?commerce|product|style|\\w+ly|goes|bit|little|much|maybe|perhaps
    behind|redraw|regenerate|feel|free|whole|entire|yours|fine|ok|good|great|will|do""",
    f"""{BACK_ZH}|漸[層變]|乾淨|簡單|簡潔|素色|單色|純色|素面|攝影棚|棚拍|專業|柔和|好看|電商|垂直|水平|放射狀?|顏色
    色碼|即可|就好|就行|可以|謝謝|一下|一點|幫我|麻煩|統一|全部|其他|這次
    [弄請把將換改變成為用要個一的純全色底從由到至上下左右而往和與及或就了吧喔啦好掉新別系調都也再是我想它中間心外]""",
)
_ELSEWHERE = phrases(
    """article|report|post|text|section|listing|page|document|folder|order|top|end|beginning|middle|cent(?:re|er)
    frame|caption|shop|store|website|catalog\\w*|briefing|intro\\w*""",
    "文章|報告|文中|內文|段|章節|開頭|結尾|最[前後]|中[間央]|網站|網頁|拍賣|賣場|文案",
)
_PURPOSE = re.compile(
    r" (?:for|so|to match|that matches|because|and keep)\b.*|(?:[之以]外|以便|方便|用[來於]|做為|作為|當作?).*"
)
_INSTEAD_OF = re.compile(r"\b(?:but not|not|or)\b|不要|而非|不是|或")
_AFTER_A_BAN = re.compile("^.*(?:重[畫繪]|動|改)(?:只|請|把|背景)")  # Chinese often runs two clauses together
_ON = re.compile(r"\b(?:on|onto|against) (.+)")


def named_in(text: str, *, about: bool, in_play: bool) -> dict[str, Any] | None:
    """A colour, a gradient or a scene."""
    text = text[:400].replace(" shade of ", " ")
    for pattern in _DESTINATIONS:
        if match := pattern.search(text):
            if stance(text[: match.start(1)]) in ("forbidden", "waived") and not _AFTER_A_BAN.search(text):
                return None
            phrase = _INSTEAD_OF.split(_PURPOSE.sub("", match[1]))[0]
            if paint := _paint(phrase, text, sure=True):
                return paint
            if leftover(phrase) and (about or not _ELSEWHERE.search(phrase)):
                return {"kind": "scene", "scene": phrase.strip()}
    if about and (tied := _tied_to_background(text)):
        return _paint(tied, text, sure=True)
    if (on := _ON.search(text)) and stance(lead_in(on)) != "forbidden" and (paint := _paint(on[1], text, sure=False)):
        return paint
    if stance(text) in ("forbidden", "waived") or not (in_play or _GRADIENT.search(text)):
        return None
    return _paint(text, text, sure=False)


def _paint(phrase: str, text: str, *, sure: bool) -> dict[str, Any] | None:
    """`sure`: the phrase is known to describe the background, so a colour in it may have a word before it."""
    named = [colour.hex for colour in colours(phrase)]
    plain = not leftover(phrase) or (sure and bool(named) and _only_qualifies(phrase))
    range_of_colours = len(named) > 1 and re.search(r"\bto\b|[到至]", phrase) and "from" not in phrase
    if _GRADIENT.search(phrase) or (plain and (range_of_colours or (named and _GRADIENT.search(text)))):
        return {"kind": "gradient", "colours": named} | direction(text)
    # In "white (#fafafa)" and "from white to blue", the last colour is the one meant.
    return {"kind": "colour", "colours": named[-1:]} if named and plain else None


def direction(text: str) -> dict[str, Any]:
    return next(({"direction": name} for name, pattern in _DIRECTIONS.items() if pattern.search(text)), {})


def _tied_to_background(text: str) -> str | None:
    """The colour right beside the word for background, as in 「白底商品圖」."""
    for colour in colours(text[:400]):
        beside = re.match(rf"[ -]{BACK}|的?(?:{BACK_ZH}|底)", text[colour.end :]) or re.search(
            rf"(?:{BACK} |{BACK_ZH})[純全]?$", text[: colour.start]
        )
        if beside and stance(text[: colour.start]) in ("asked", "permitted"):
            return text[colour.start : colour.end]
    return None


def _only_qualifies(phrase: str) -> bool:
    """Whether the other words only qualify the colour: "Tiffany blue" is a blue; "a white table" is a place."""
    last = colours(phrase)[-1]
    before = leftover(phrase[: last.start])
    return (
        not leftover(phrase[last.end :]) and len(before.split()) <= 1 and len(before) <= (12 if before.isascii() else 3)
    )


def leftover(phrase: str) -> str:
    """What a phrase says besides colours and the small words around them."""
    phrase = phrase[:400]
    for colour in reversed(colours(phrase)):
        phrase = f"{phrase[: colour.start]} {phrase[colour.end :]}"
    return " ".join(re.findall(r"[^\W\d_]+", _FILLER.sub(" ", phrase)))
