"""What a noun phrase names. No list can hold every product, so the lists hold what is not one."""

import re
from dataclasses import dataclass
from typing import Literal

from pressroom_agents.sources.request.lexicon import BACKGROUND
from pressroom_agents.sources.request.phrases import phrases

# "subject": it, the product, or no noun at all. "thing": a noun that no list holds. "prop": a noun that is the subject
# of some photos and stands beside it in others. "rest": everything else. "layout": the picture, or what is laid on it.
Target = Literal["subject", "thing", "prop", "rest", "part", "background", "layout"]

_ASIDE = phrases(
    """behind|around (?:it|them|the|my|this)|next to|beside|outside|surround\\w+|(?:either|both|each) sides?
    (?:in|at|along|across) the (?:[\\w-]+ ){0,2}?(?:corners?|top|bottom|back|distance|edges?|side)(?! of)""",
    "周[圍遭邊]|四[周邊]|[後旁][面方邊頭]|身後|背後|遠[處方]|角落|[左右][上下][角方]|[上下]方|兩[側旁邊]|[頂底]部的",
)
_LISTED: dict[Target, re.Pattern[str]] = {
    "background": phrases(
        """scenes?|scenery|settings?|set|environment|location|landscape|sky(?:line)?|clouds?|sunset|horizon
    floor(?:ing)?
        ground|wall(?:s|paper)?|ceiling|shadows?|gradient|(?:bed|bath|show)?room|kitchen|garden|yard|street|road
    driveway|garage|balcony|beach
        sea|mountains?|forest|grass|lawn|studio|park(?:ing lot)?|view|surface|counter(?:top)?|tabletop|props?|clutter
        people|crowd|passers-?by|bystanders?|weather""",
        """[場街風夜海山遠]景|環境|情境|地點|天空|天際線|景色|森林|樹林|雪地|車庫|陽台|雲|夕陽|地[板面上]|牆[面壁]?
    壁紙|地磚|天花板
    陰影|影子|漸層|房間|客廳|廚房|臥室
        庭院|花園|街道|馬路|[沙海]灘|海邊|草[地皮]|停車場|[桌檯台]面|道具|雜物|[路行]人|人群|天氣|^底""",
    ),
    "layout": phrases(
        """copy|text|wording|words|(?:hand)?writing|letters|characters|messages?|greeting|emojis?|icons?|infographic
    (?:speech )?bubble|buttons?|lettering|fonts?|type(?:face)?|typography|prices?|(?:price )?tag|numbers|figures
        facts|specs|tone|quotes|head(?:ing|line|er)s?|footer|(?:sub)?titles?|captions?|slogan|tagline|article|names?
        data|charts?|watermarks?|signature|(?:time|date)? ?stamp|dates?|(?:bar)?codes?|copyright(?: line)?
    info(?:rmation)?|instructions|menu|logotype|graphics|ratings?|stars|arrows?|callouts?|phone number|address|url
        disclaimer|credit|notice|print|banner|overlay|borders?|margins?|layout|template|crop(?:ping)?|framing
        composition|dimensions|(?:aspect )?ratio|resolution|format|orientation|(?:file|image|canvas) size|palette
        brand colou?rs?|style|mood|vibe|theme|atmosphere|lighting|brightness|exposure|white balance|space""",
        """文案|[文數]?字[體型樣幕句卡]?|價[格錢目]|[售標定]價|數據|語氣|標[題語]|文章|[檔店品]名|名[稱字]|內文|規格
    圖[表說]
        浮?水印|簽名|日期|戳記?|[條號扣惠維]碼|宣告|菜單|說明|標示|文宣|箭頭|帳號|電話|[地網]址|聲明|警語|資訊|橫幅
    店招|[白黑]邊
    框線?|貼圖|圖示|[店印]章|標$|(?:祝福|問候|廣告|宣傳)[語詞]|留白|版[面型]|排版|配置|構圖|裁切
        尺寸|解析度|格式|長寬比|(?:畫面|圖片|留白)比例|品牌色|色調|風格|氛圍|氣氛|光線|燈光|亮度""",
    ),
    "part": phrases(
        """logos?|trademarks?|branding|labels?|badges?|stickers?|(?:licen[cs]e|number) plates?|colou?rs?|shapes?
        proportions|identity|design|wheels|rims|features|markings|pattern|angle|size|scratch(?:es)?|dents?|face""",
        "標[誌章籤]|商標|貼紙|車牌|[顏車配]色|形狀|比例|身[份分]|車[型款]|款式|輪[圈框胎]|特徵|圖案|角度|刮[痕傷]|臉",
    ),
    "prop": phrases(
        """tables?|desk|shel(?:f|ves)|(?:table)?cloth|napkin|rug|carpet|curtains?|windows?|doors?|plates?|tray|stand
        frame|sign|trees?|flowers|plants|fence|buildings?|furniture|decor\\w*|model|marble|wood|tiles?|cushions?
    blanket|basket|board|pedestal|podium|mannequin|person|hands?|hanger""",
        """[餐書木]?桌[子布巾]?|[層貨衣]?架子?|地毯|窗[簾戶]|盤子|托盤|餐具|招牌|樹木?|盆栽|大理石|[木石]紋|磁磚|抱枕
    墊子?
        籃子|砧板|絨布|布料|建築物?|家具|[擺裝][設飾]|模特兒?|人物|(?:^|的)手""",
    ),
}
_PLACING = phrases(
    """(?:put|place|set|stick|pop|drop|stage|move|hang|park|want|need) (?:it|them|him|her|this|the \\w+) (?:on|in|at
    onto|into)
    ^(?:on|in|at|against|onto)|on (?:an?|white|black)|against|somewhere|underneath
    (?:swap|replace) .{1,40} (?:for|with)|stage|use (?:white|black|gr[ae]y)""",
    "[放擺掛搬移貼停][在到進]|置於|^[放擺掛]|合成|換[成個].{0,6}[^的色]$|換個?底|景[改換]|背後",
)
_REST = phrases("(?:every|any)thing else|the rest|all else", "其[他餘它]|剩下|別的|什麼都")
_ITSELF = phrases("itself|themselves|products?|subject|item|foreground", "主[體角]|本[體身人]|商品|產品|[原實]車|前景")
_WHOLE = phrases("any (?:other )?(?:part|detail)s?|including|every|pixels?", "任何|所有|通通|統統|什麼的|包[括含]|像素")
_PICTURE = phrases("(?:photo(?:graph)?|picture|image|pic|shot|result|output)s?", "照片|相片|圖片?|畫面|影像|成品")
_SMALL = phrases(
    """\\w+n't|\\w+'(?:m|d|re|ll)|it's|an?|the|this|that|these|those|my|our|your|its|it|them|they|him|her|i|we|you|me
    one|any|all|some
    (?:any|every|no)thing|thing|is|are|was|be|being|been|has|have|do|does|get|must|shall|should|may|might|can|could|will
    would|needs?|wants?|like|to|of|about|at|in|as|so|or|and|but|not|no|never|cannot|please|pls|plz|thanks
    ok|just|only|also|ever|really|actually|\\w+ly|keep|kept|leave|left|stays?|remains?|alone|same|way|whatsoever|though
    either|too|fine|allowed|permitted|free|feel|let|make|sure|up|out|there|here|now|again|original|existing|current""",
    """幫[我忙]|麻煩|拜託|千萬|絕對|務必|必須|一定|一律|完全|全部|整[個體張]|一[點下些]|部分|可以|允許|禁止|嚴禁|希望
    需要|直接
    保[留持]|維持|進行|任何|隨[便意你]|這次|然後|另外|順便|原[本來]|[上裡]面|[這那][個些張]?
    [請別把將它就也都要需須可能不勿得准許我你的了是再去做給並只僅還想用被有喔啦吧啊呢哦齁欸]""",
)
_AND = phrases("and|or|nor", "[和跟與及或、]")
_DETERMINED = re.compile(r"\s*(?:it|them|the|this|these|my|our)\b|.*(?:都|[子車體品身]$)")
_STRONGEST: list[Target] = ["subject", "thing", "prop", "rest", "background", "part", "layout"]


@dataclass(frozen=True)
class Noun:
    target: Target = "subject"
    words: frozenset[str] = frozenset()  # English words and Chinese characters, to tell whether two nouns are one


def noun(phrase: str, *, guarded: bool) -> Noun | None:
    """What a phrase names, if anything. Of "the cup or the background", the cup counts.

    `guarded`: the phrase is under a prohibition. Then a listed word must be its head: a wall clock is no wall.
    """
    if guarded and _WHOLE.search(phrase) and _LISTED["part"].search(phrase) and not BACKGROUND.search(phrase):
        return Noun()  # "its colour or any other detail"
    first, *others = _AND.split(phrase)
    found = [_one(first, guarded)]
    for item in others:
        named = _one(item, guarded)
        found.append(named if named and (named.target != "thing" or _DETERMINED.match(item)) else None)
    named_ = [each for each in found if each]
    return min(named_, key=lambda each: _STRONGEST.index(each.target), default=None)


def aside(phrase: str) -> bool:
    """Whether a phrase points away from the subject: "in the corner", 「旁邊」."""
    return bool(_ASIDE.search(phrase))


def of_the_setting(text: str) -> bool:
    """Whether a clause says where the subject goes, or what goes around it."""
    return any(pattern.search(text) for pattern in (BACKGROUND, _ASIDE, _LISTED["background"], _PLACING))


def _one(phrase: str, guarded: bool) -> Noun | None:
    if BACKGROUND.search(phrase) or aside(phrase):
        return Noun("background")
    bare = " ".join(_SMALL.sub(" ", phrase).split())
    words = frozenset(re.findall(r"[a-z]+?(?=s?\b)|[^\x00-\x7f]", _PICTURE.sub(" ", bare)))
    modifier = False
    for target, pattern in _LISTED.items():
        for match in pattern.finditer(phrase):
            head = not _SMALL.sub("", phrase[match.end() :]).strip() or phrase[match.end() :].startswith(" of ")
            if head or target == "part" or (not guarded and len(match[0]) > 1):
                return Noun(target, words)
            modifier = modifier or len(match[0]) > 1
    if _REST.search(phrase):
        return Noun("rest")
    if _ITSELF.search(phrase):
        return Noun("subject", words)
    if words:
        return Noun("prop" if modifier or re.match("[上下前外]面的|[上下]?[左右]邊", phrase) else "thing", words)
    return Noun("subject" if guarded else "layout") if _PICTURE.search(phrase) else None
