"""The notes that the quote engine can follow.

A note is read whole or refused. Every clause must match a known form from end to end, so a negation or an extra wish
is never skipped in silence.
"""

import re
from dataclasses import dataclass
from typing import Literal

from pressroom_agents.language.numbers.numerals import han_value
from specs.errors import Blocked
from specs.figure import Mark
from specs.limits import WORDS
from specs.names import Role

Action = Literal["shorter", "longer", "length", "focus", "less", "drop", "add", "remove", "rename", "move"]
OUTLINE_ACTIONS: frozenset[Action] = frozenset({"add", "remove", "rename", "move"})


@dataclass(frozen=True)
class Instruction:
    action: Action
    topic: str = ""  # what to focus on or drop, or the section meant; empty for the text in hand
    words: int = 0
    other: str = ""  # a new heading, or the section to move next to
    place: Literal["", "before", "after", "first", "last"] = ""


_PARTS = {
    "IT": r"(?:it|this|that|(?:this|the|that) (?:whole )?(?:section|part|text|article|one|piece|thing|draft))",
    "BIT": r"(?:(?:just )?(?:a (?:little )?(?:bit|little|lot|touch|tad)|much|slightly|somewhat|even|far|way|rather) )?",
    "ON": r"(?:on|about|regarding|concerning|covering|of|to)",
    "CUT": r"(?:drop|remove|delete|cut out|cut|omit|skip|exclude|lose|leave out|take out|get rid of|strike)",
    "PIECE": r"(?:(?:the|all|any|all the|every) )?(?:parts?|bits?|sentences?|paragraphs?|stuff|material|mentions?"
    r"|references?|details?|lines?|content|text|information|discussion|anything|everything)",
    "ABOUT": r"(?:about|around|roughly|approximately|under|at most|no more than|within)",
    "TOPIC": r"(?P<topic>.+?)",
    "OTHER": r"(?P<other>.+?)",
    "COUNT": r"(?P<words>\d[\d,]{0,6}|[一二兩三四五六七八九十百千]{2,7})",
    "本文": r"(?:把|將|讓)?(?:這一?[段節篇]|本[段節文]|全文|整篇)?(?:文章|內容|篇幅|文字)?",
    "稍": r"(?:再|更|稍微|稍|再稍微)?(?:寫|改|變|縮|弄)?得?(?:再|更)?",
    "些": r"(?:一點點?|一些|一下|點|些)?",
    "有關": r"(?:所有)?(?:關於|有關|提到|談|講|[跟與和](?=.+(?:有關|相關)))?",
    "部分": r"(?:有關|相關|方面)?的?(?:部分|部份|內容|段落|句子|描述|敘述|資訊|細節|說明|介紹|那段|事)?",
    "節": r"的?(?:[這那]?一?個?(?:章節|小節)|[這那]?一節|[這那]節)",
    "刪": r"(?:刪掉|刪除|刪去|拿掉|去掉|移除|省略|略過|砍掉)",
}
_FORMS: list[tuple[Action, str]] = [
    ("length", r"(?:(?:make|keep|cut|trim|shorten|expand|extend|lengthen|reduce|bring|limit|aim for) )?(?:{IT} )?"
     r"(?:down |up )?(?:to )?(?:{ABOUT} )?{COUNT} words(?: long| or so| or less| or fewer| max)?"),
    ("length", r"{本文}(?:縮短|縮減|精簡|濃縮|刪減|減少|增加|加長|擴充|擴寫|控制|改|寫|縮)?(?:到|成|至|為|在)?"
     r"(?:大約|約|不超過|不要超過)? ?{COUNT} ?個?字(?:左右|以內|以下|上下|內)?"),
    ("shorter", r"(?:(?:make|keep) {IT} |{IT} (?:should|could|needs to|must) be |be )?{BIT}"
     r"(?:shorter|short|briefer|brief|tighter|(?:more )?(?:concise|succinct|compact)|less (?:wordy|verbose|long))"),
    ("shorter", r"(?:shorten|trim|condense|tighten|cut|compress|halve)(?: {IT})?(?: down| up| back)?"
     r"(?: a (?:little )?(?:bit|little|lot)| slightly| by half| in half)?|(?:{IT} is |it's )?{BIT}too (?:long|wordy)"),
    ("shorter", r"{本文}(?:{稍}(?:短|精簡|簡短|簡潔|縮短|濃縮|精煉|刪減|少寫){些}(?:一半|篇幅|內容|這一?[段節])?"
     r"|(?:有點)?(?:太長|太冗長|過長)了?|(?:不要|別)寫?(?:這麼|那麼|太)長)"),
    ("longer", r"(?:make {IT} |{IT} (?:should|could|needs to|must) be )?{BIT}(?:longer|fuller|more detailed)"
     r"|(?:(?:add|give|say|write|include|go into|needs) )?{BIT}more(?: details?| text| depth| information)?"),
    ("longer", r"(?:lengthen|expand|extend|elaborate|flesh)(?: on)?(?: {IT})?(?: out)?(?: a (?:bit|little|lot))?"
     r"|(?:{IT} is |it's )?{BIT}too (?:short|brief|thin)"),
    ("longer", r"{本文}(?:{稍}(?:長|加長|詳細|詳盡|擴充|擴寫|充實|多寫|多|補充){些}(?:篇幅|內容|細節|這一?[段節])?"
     r"|(?:有點)?(?:太短|太簡略|太少|過短)了?)"),
    ("add", r"(?:add|include|insert|append) (?:a|an|one|another) (?:new |short |extra )?(?:section|chapter) "
     r"(?:{ON}|for|called) {TOPIC}(?: (?:at the (?P<end>end|start|beginning)|(?P<side>before|after) {OTHER}))?"),
    ("add", r"(?:add|include|insert) (?:a|an) (?:new )?{TOPIC} section"),
    ("add", r"再?(?:新增|增加|加入|加上|補上|多加|加)一?個?(?:章節|小節|節|段)來?(?:介紹|說明"
     r"|討論)?{有關}{TOPIC}{部分}"),
    ("add", r"再?(?:新增|增加|加入|加上|補上|加)(?:一個)?{有關}{TOPIC}{節}"),
    ("rename", r"(?:rename|retitle) (?:{IT}|{TOPIC}) (?:to|as) {OTHER}|(?:call|title) {IT} (?P<name>.+)"),
    ("rename", r"change the (?:heading|title)(?: (?:of )?{TOPIC})? to {OTHER}"),
    ("rename", r"(?:把|將)?(?:{TOPIC}(?:{節})?)??的?(?:(?:標題|名稱)改[成為]|[改更]名[成為]?)[:：]?{OTHER}"),
    ("move", r"(?:move|put|place) {TOPIC} (?:(?P<side>before|after|above|below) {OTHER}"
     r"|(?:to the |at the )?(?P<end>first|last|end|start|beginning|top|front|bottom))"),
    ("move", r"(?:把|將)?{TOPIC}(?:{節})?(?:移|放|搬|調|挪|排)[到至在]?"
     r"(?:(?P<end>最前|最後|開頭|結尾)面?|{OTHER}(?:{節})?[之的]?(?P<side>前|後)面?)"),
    ("remove", r"{CUT} (?:the (?:section|chapter) (?:{ON}|called) |section ){TOPIC}"),
    ("remove", r"{CUT} {TOPIC} (?:section|chapter)"),
    ("remove", r"{刪}{有關}{TOPIC}{節}"),
    ("remove", r"(?:把|將){有關}{TOPIC}{節}{刪}"),
    ("less", r"(?:(?:say|write|talk|focus) )?{BIT}less(?: detail| focus)? {ON} {TOPIC}"),
    ("less", r"少(?:寫|提|談|講|著墨){些}{有關}{TOPIC}{部分}"),
    ("drop", r"(?:{CUT}|(?:do not|don't|no need to) (?:mention|include|discuss|cover|talk about)|no mention of"
     r"|nothing about|without) (?:{PIECE} (?:{ON}|that mentions?) )?{TOPIC}(?: parts?| bits?| stuff| details)?"),
    ("drop", r"(?:leave|take|cut) {TOPIC} out"),
    ("drop", r"(?:{刪}|(?:不要|不用|不必|別)再?(?:提到|提及|提|談|介紹|寫到|寫(?![得成]))){有關}{TOPIC}{部分}"),
    ("drop", r"(?:把|將)?{有關}{TOPIC}{部分}(?:都|全部|可以)?{刪}"),
    ("focus", r"(?:(?:focus|concentrate|expand|elaborate)(?: {IT})?(?: more| only| mainly| mostly)? on|emphasi[sz]e"
     r"|highlight|(?:put )?more (?:focus|emphasis) on|(?:(?:say|write|add|talk|give|include) )?{BIT}more"
     r"(?: details?| information)? (?:on|about)|only (?:cover|discuss)) {TOPIC}"),
    ("focus", r"{本文}再?(?:多(?:著墨|寫|談|講|介紹|說明|提){些}|聚焦|著重|側重|專注|強調|加強|補充|只[談寫講]"
     r"|(?:重點|焦點)放)(?:在|於)?{有關}{TOPIC}{部分}上?"),
    ("focus", r"以{TOPIC}為(?:主|重點)"),
    ("focus", r"{TOPIC}{部分}再?多(?:著墨|寫|談|講){些}"),
]  # fmt: skip
_PATTERNS = [(action, re.compile(form.format(**_PARTS), re.I)) for action, form in _FORMS]

_BREAK = re.compile(
    r"([.;!?](?:\s+|$)|[\n。；！？，]|,\s+(?:and |but )?|\s(?:and|but|then)\s|並且|而且|然後|同時|並(?!行|列))", re.I
)
_QUOTED = re.compile(r'"[^"\n]*"|“[^”\n]*”|「[^」\n]*」')
_OPENING = re.compile(
    r"^(?:(?:please|kindly|also|and|then|just|now|(?:can|could|would) you|i'd like you to|let's)\b\s*"
    r"|請你?|麻煩你?|幫我|可不可以|可以|能不能|能否|另外|也|希望)+",
    re.I,
)
_CLOSING = re.compile(r"(?:\b(?:please|thanks|thank you|instead|entirely|altogether)|謝謝|好嗎|即可|就好|嗎|吧)$", re.I)
# Words that make a supposed topic a wish of its own, a negation, or a matter of style.
_NO_TOPIC = re.compile(
    r"\b(?:not|don't|never|no|nothing|make|rewrite|reword|translate|add|use|write|keep|turn|change|fix|be|is|sound|put"
    r"|explain|give|include|mention|replace|improve|simplify|check|correct|it|this|more|less|tone|jargon|typos?"
    r"|except|unless|if|so|because|in (?:english|chinese|french|spanish|german|japanese))\b"
    r"|不要|不用|不必|不能|不可|不准|別再?$|^[別勿不]|翻譯|改寫|改成|改用|換成|語氣|口吻|[英中日]文|一點|一些|除了|但"
    r"|得",
    re.I,
)
_PLACES: dict[str, Literal["before", "after", "first", "last"]] = {
    **dict.fromkeys(["before", "above", "前"], "before"),
    **dict.fromkeys(["after", "below", "後"], "after"),
    **dict.fromkeys(["first", "start", "beginning", "top", "front", "最前", "開頭"], "first"),
    **dict.fromkeys(["last", "end", "bottom", "最後", "結尾"], "last"),
}
_LONGEST_CLAUSE = 160


def understand(note: str, role: Role = "planner") -> list[Instruction]:
    """What the note asks of the role, in order. Raises Blocked unless all of it can be followed."""
    found: list[Instruction] = []
    for joint, clause in _clauses(note):
        instruction = _read(clause)
        listed = joint.strip().lower() in (",", "and", ", and") and len(clause.split()) <= 3
        if not instruction and listed and found and found[-1].action in ("focus", "drop") and _is_topic(clause):
            instruction = Instruction(found[-1].action, _bare(clause))
        if not instruction:
            raise _refusal(clause)
        if role != "planner" and instruction.action == "remove":
            instruction = Instruction("drop", instruction.topic)
        if role != "planner" and instruction.action in OUTLINE_ACTIONS:
            raise Blocked(f"“{clause}” changes the outline: send the note to the planner (--to planner).", "execution")
        found.append(instruction)
    if not found:
        raise _refusal(note)
    return found


def instructions(text: str, role: Role = "writer") -> list[Instruction]:
    """For a rule or a reviewer's note, which need not be an instruction: nothing unless all of it can be followed."""
    try:
        return understand(text, role)
    except Blocked:
        return []


def _clauses(note: str) -> list[tuple[str, str]]:
    """Each clause without its courtesies, after the words that join it to the one before."""
    note = re.sub(r"[^\S\n]+", " ", note.replace("’", "'"))
    masked = _QUOTED.sub(lambda quoted: "_" * len(quoted[0]), note)
    clauses, start, joint = [], 0, ""
    for end, following in [*(found.span() for found in _BREAK.finditer(masked)), (len(note), len(note))]:
        if clause := _CLOSING.sub("", _OPENING.sub("", note[start:end].strip(" -*"))).strip():
            clauses.append((joint, clause))
        start, joint = following, note[end:following]
    return clauses


def _read(clause: str) -> Instruction | None:
    if len(clause) > _LONGEST_CLAUSE:
        return None
    for action, pattern in _PATTERNS:
        if not (match := pattern.fullmatch(clause)):
            continue
        said = {name: value for name, value in match.groupdict().items() if value}
        if "topic" in said and not _is_topic(said["topic"]):
            continue
        words = _count(said["words"]) if "words" in said else 0
        if action == "length" and not 0 < words <= WORDS:
            continue
        other = said.get("other") or said.get("name", "")
        place = _PLACES.get((said.get("side") or said.get("end", "")).lower())
        return Instruction(action, _bare(said.get("topic", "")), words, _bare(other), place or "")
    return None


def _count(number: str) -> int:
    if number[0].isdigit():
        return int(number.replace(",", ""))
    return int(han_value(number))


def _is_topic(text: str) -> bool:
    return bool(_bare(text)) and not _NO_TOPIC.search(_QUOTED.sub("", text))


def _bare(text: str) -> str:
    return text.strip(" \"'“”‘「」『』")


def _refusal(clause: str) -> Blocked:
    return Blocked(
        f"The quote engine cannot follow “{' '.join(clause.split())[:80]}”. It follows: shorter, longer, to N words, "
        "focus on X, drop X and, for the planner, add, drop, rename or move a section. "
        "Set PRESSROOM_MODEL and run the brief again to use any other note.",
        "execution",
    )


_CHART_RULE = re.compile(
    r"(?i)(?:please |always )*(?:(?:use|draw|prefer|make (?:it|them|charts)|(?:draw|show) (?:charts|figures|data) as"
    r"|(?:charts|figures) (?:should|must) be) )?(?:an? )?(?:(?P<bar>bar|column)|line)(?:s| charts?| graphs?)"
    r"(?:,? (?:instead of|rather than|not) (?:an? )?\w+(?: charts?)?| only)?"
    r"|請?(?:圖表)?請?(?:一律|都|盡量)?(?:使?用|採用|畫成|改[成用為])(?:(?P<條>[長直橫]條|柱狀)|折線)圖(?:，不要用?..圖)?"
)


def chart_mark(rule: str) -> Mark | None:
    """The kind of chart that a rule asks for, if that is all it asks."""
    found = _CHART_RULE.fullmatch(rule.strip(" .。"))
    return ("bar" if found["bar"] or found["條"] else "line") if found else None
