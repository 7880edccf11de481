"""A request as clauses, and whether a clause asks, permits, waives or forbids what it names."""

import re
from dataclasses import dataclass
from typing import Literal

from pressroom_agents.sources.words import HAN, fold

Stance = Literal["asked", "permitted", "waived", "forbidden"]

# Python's \b sees no boundary between a Chinese character and a Latin letter.
_EDGE = r"(?:(?<![a-z0-9])(?=[a-z0-9])|(?<=[a-z0-9])(?![a-z0-9]))"


def phrases(english: str, chinese: str = "") -> re.Pattern[str]:
    """Any of these alternatives, the English as whole words. A line break and its indent separate two, like `|`."""
    english, chinese = (re.sub(r"\s*\n\s*", "|", text.strip()) for text in (english, chinese))
    return re.compile("|".join(filter(None, [english and f"{_EDGE}(?:{english}){_EDGE}", chinese])))


_QUOTED = re.compile(
    r"「[^「」\n]{0,300}」|『[^『』\n]{0,300}』|“[^“”\n]{0,300}”|\"[^\"\n]{0,300}\"|(?<!\w)'[^\n]{1,120}?'(?!\w)"
)
_LETTERING = phrases(
    "caption|title[ds]?|headline|slogan|tagline|heading|reads|reading|printed|called|named|words|phrase|"
    "(?:sign|label|sticker|text|banner|tag) (?:that |which )?say(?:s|ing)",
    "標題|標語|圖說|寫著|印著|寫上|印有|字樣|名為|叫做",
)
_VERBS_AFTER_AND = (
    "do|don't|dont|never|no|not|just|only|please|keep|leave|make|put|place|set|give|add|use|change|swap|replace|"
    "remove|drop|turn|write|re-?[dgrpic][a-z]+|draw|paint|generate|preserve|i|you|we|it|nothing"
)
_BOUNDARY = re.compile(
    r"(?P<sentence>[。！？!?\n]+|\.+(?=\s|$))"
    r"|[，,；;—–（]|\s-+\s|\s\(|）|(?<![a-z]{6}nd)(?<!背景)[:：]"
    rf"|(?<=[{HAN}])[ \u3000]+(?=[{HAN}])"
    r"|(?<!nothing)(?<!anything)(?<!everything)(?<!all)\sbut\s(?!not\b)|\s(?:however|although|though|while|so|then|because)\s"
    rf"|\sand\s(?=(?:{_VERBS_AFTER_AND})\b)|(?=\b(?:this time|without|rather than|instead of)\b)"
    r"|(?<!不)但是?|不過|可是|而是|然後|並且|而且|所以|(?=這次|這回|本次)",
    re.IGNORECASE,
)
_EARLIER = phrases(
    """(?:last|previous|earlier|prior|old|other) (?:time|job|brief|order|request|rule|batch|week|month|year|round|project|shoot|one|instruction|vendor|designer|agency|tool)s?
    previously|earlier|yesterday|formerly|in the past|(?:i|we|you|they) used to|originally|ago|(?:said|asked|told \\w+) before""",
    "上次|上一次|上回|上一[張個份批版案]|前一[次張個份批版]|上[週周]|上個月|之前|先前|以前|過去|以往|昨天|去年|舊的?規[則定]|當初|原本(?:說|要求|規定)",
)
_LIKE_EARLIER = phrases(
    "(?<!un)like|(?:same|just|exactly) as|^as|as (?:in|with|per|last|previously|earlier)|unlike",
    "一樣|照舊|比照|如同|沿用|[同照跟和像](?:上|之前|先前|以前)",
)
_REPORTING = phrases(
    "said|says?|told|asked|wrote|insisted|required|wanted|was|were|rule", "說|要求|規定|交代|寫|規則|是"
)
_NOW = phrases(
    "this time|now|today|this (?:one|job|brief|photo|picture|batch)|here|any ?more|no longer|ignore|forget|please",
    "這次|這回|本次|現在|今天|這張|這批|請",
)
_AGAIN = phrases(
    "same (?:again|here|rule|goes|applies|this time|thing|today)|still (?:applies|holds|stands|goes)|do (?:the same|that again)|likewise",
    "(?:這次|這回|這張|現在|今天)也?(?:是)?(?:一樣|照舊|比照|相同)|也一樣|(?:仍然?|依然|還是)(?:適用|有效)",
)
_NEVER_AGAIN = phrases(
    "(?:don't|do not|never) do (?:that|it|this)|(?:not|never) again", "(?:不要|別)再?(?:這樣|那樣|犯)"
)


@dataclass(frozen=True)
class Clause:
    words: str  # as the person wrote them
    text: str  # folded, for matching
    sentence: int = 0
    question: bool = False


def clauses(request: str) -> list[Clause]:
    """The clauses that speak of this job: not what was said of an earlier one, nor lettering that is only quoted."""
    found: list[Clause] = []
    earlier: list[Clause] = []
    reported = -1  # the sentence whose remaining clauses are still about the past
    for clause in _split(request):
        if earlier and _AGAIN.search(clause.text) and stance(clause.text) == "asked":
            found += earlier
            earlier, reported = [], -1
        elif earlier and _NEVER_AGAIN.search(clause.text):
            found += [Clause(clause.words, f"never {past.text}", clause.sentence) for past in earlier]
            earlier, reported = [], -1
        elif (past := _EARLIER.search(clause.text)) and not _LIKE_EARLIER.search(clause.text):
            earlier.append(clause)
            if _REPORTING.search(clause.text) or len(clause.text) - len(past[0]) < 5:
                reported = clause.sentence
        elif clause.sentence == reported and not _NOW.search(clause.text):
            earlier.append(clause)
        else:
            found.append(clause)
            reported = -1
    return found


def _split(request: str) -> list[Clause]:
    text = _QUOTED.sub(_blank_if_mentioned, request)
    found, start, sentence = [], 0, 0
    for boundary in [*_BOUNDARY.finditer(text), None]:
        end = boundary.start() if boundary else len(text)
        folded = " ".join(fold(text[start:end]).split()).strip("\"'「」『』“”*#-_> ")
        if folded:
            hex_kept = "#" + folded if text[start:end].lstrip().lower().startswith("#" + folded[0]) else folded
            question = bool(boundary and boundary[0][:1] in ("?", "？"))
            found.append(Clause(request[start:end].strip(), hex_kept, sentence, question))
        if boundary:
            start, sentence = boundary.end(), sentence + bool(boundary["sentence"])
    return found


def _blank_if_mentioned(quote: re.Match[str]) -> str:
    lead = fold(re.split(r"[。.!?！？\n;；]", quote.string[max(0, quote.start() - 60) : quote.start()])[-1])
    if _LETTERING.search(lead[-30:]):
        return " " * len(quote[0])
    if _EARLIER.search(lead) and not _NOW.search(lead):
        # A stop inside the quotation must not end the sentence that reports it.
        return re.sub(r"[。.!?！？]", ",", quote[0])
    return quote[0]


_NOT_NEGATION = phrases(
    "(?:don't|do not|never) forget|no matter|why not|not sure|whether or not|if not",
    "[別不]要?忘[了記]|不[錯同過如管論僅鏽銹透久少斷然]|[特分識個類性級差區]別|別[的緻致人墅]|無論|能不能|可不可以|要不要|是不是|好不好",
)
_WELCOME = phrases(
    """(?:don't|do not|won't|wouldn't|would not) (?:mind|care|hesitate|object|be (?:afraid|shy))|no (?:problem|objection|worries)s?
    (?:not|n't) (?:against|opposed to|a problem|an issue|matter)|(?:doesn't|does not) matter|nothing against|(?:isn't|is no) (?:a )?problem""",
    "不介意|不反對|不排斥|不妨|無妨|沒關係|無所謂|沒問題|沒差|不在意|不在乎|不[用要必]怕|別怕|不限制",
)
_WAIVER = phrases(
    """no (?:need|requirement|obligation)|need(?:n't| not)|(?:not|\\w+n't|dont|no longer) (?:really |strictly )?(?:needs?|ha(?:ve|s) to|require[ds]?|necessary|necessarily|needed|insist\\w*|important|essential|worry|bother|asking)
    unnecessary|optional""",
    "不用|不必|不需要?|無[需須]|毋[需須]|沒有?必要|不一定|未必|不要求|不強求|不堅持|用不著|不重要|沒有?要求",
)
_NEGATION = phrases(
    """not|\\w+n't|dont|cant|cannot|never|no|none|nothing|neither|without|avoid\\w*|refrain|forbid\\w*|prohibit\\w*|ban(?:ned)?
    disallow\\w*|unacceptable|off[- ]limits|out of the question|rather than|instead of|zero|stop|skip|refuse|reject\\w*|hate""",
    "不|別|勿|禁止|嚴禁|避免|拒絕|沒有?|切莫|休想|謝絕|免了|而非|並非",
)
_PERMISSION = phrases(
    "may|(?<!^)can(?! you)|could(?! you)|free to|allowed|permitted|permission|fine|ok|okay|acceptable|welcome|alright|"
    "if (?:you (?:like|want|wish|need)|need(?:ed| be)|necessary)",
    "可以|允許|准許|也行|也可|都行|可接受|隨你|隨意|儘管|自由|可$|^可",
)


def stance(words: str) -> Stance:
    """What these words, taken from around a verb, make of it. Two negations cancel."""
    words = _NOT_NEGATION.sub(" ", words)
    words, welcomes = _WELCOME.subn(" ", words)
    words, waivers = _WAIVER.subn(" ", words)
    negations = len(_NEGATION.findall(words))
    if waivers:
        return "permitted" if negations % 2 else "waived"
    if negations % 2:
        return "forbidden"
    if negations:
        return "asked" if re.search("不[能可得]以?不|不要不|not not|without", words) else "permitted"
    return "permitted" if welcomes or _PERMISSION.search(words) else "asked"


def wanted(pattern: re.Pattern[str], said: list[Clause]) -> re.Match[str] | None:
    """The first mention of something that is neither negated nor waived."""
    for clause in said:
        for match in pattern.finditer(clause.text):
            if stance(lead_in(match)) in ("asked", "permitted"):
                return match
    return None


def lead_in(match: re.Match[str]) -> str:
    """The words before a match that can still govern it."""
    return match.string[max(0, match.start() - 80) : match.start()]
