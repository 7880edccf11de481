"""A request as clauses, less those that are about another job."""

import re
from dataclasses import dataclass, replace

from pressroom_agents.language.words import HAN, fold
from pressroom_agents.sources.request.phrases import lead_in, phrases
from pressroom_agents.sources.request.spelling import respelled
from pressroom_agents.sources.request.stance import stance

_QUOTED = re.compile(
    r"「[^「」\n]{0,300}」|『[^『』\n]{0,300}』|“[^“”\n]{0,300}”|\"[^\"\n]{0,300}\"|(?<!\w)'[^\n]{1,120}?'(?!\w)"
)
_LETTERING = phrases(
    """caption|title[ds]?|headline|slogan|tagline|heading|reads|reading|printed|called|named|words|phrase|write
    add the text|(?:sign|label|sticker|text|banner|tag) (?:that |which )?say(?:s|ing)""",
    "標題|標語|圖說|寫著|印著|寫上|印有|字樣|名為|叫做",
)
_VERBS_AFTER_AND = (
    "do|don't|dont|never|no|not|just|only|please|keep|leave|make|put|place|set|give|add|use|change|swap|replace|"
    "remove|drop|turn|write|re-?[dgrpic][a-z]+|draw|paint|generate|preserve|i|you|we|it|nothing|"
    r"the (?:second|third|fourth)|\S{1,60}\.(?:jpe?g|png|heic|webp)"
)
_BOUNDARY = re.compile(
    r"(?P<sentence>[。！？!?\n]+|\.+(?=\s|$))"
    r"|[，；;—–（]|,(?!(?<=\d,) ?\d| \w+ or any)|\s-+\s|\s\(|）|(?<![a-z]{6}nd)(?<!背景)(?<!\d)[:：]"
    rf"|:\s(?=(?:{_VERBS_AFTER_AND})\b(?<!red))"
    rf"|(?<=[{HAN}])[ \u3000]+(?=[{HAN}])|\s(?=背景)"
    r"|(?<!nothing)(?<!anything)(?<!everything)(?<!all)\sbut\s(?!not (?!the |my ))"
    r"|\s(?:however|although|though|while|so|then|because)\s"
    rf"|\sand\s(?=(?:{_VERBS_AFTER_AND}|(?!of|in|on|all)\w+ (?:the|its|my))\b)"
    r"|(?=\b(?:this time|without|rather than|instead of)\b)"
    r"|(?<=\s)\d[.)、](?!\d)"
    # Speech and haste leave out the commas.
    r"|(?<=[a-z])(?<!\bi)(?<!we)(?<!you)(?<!say)(?<!said)(?<!ing)"
    r"\s(?=don'?t (?:touch|change|alter|edit|re))"
    r"|(?<!not)(?<!n't)(?<!dont)(?<!\bi)\s(?=just (?:put|sort|swap|change|do|make|give)\b)"
    rf"|(?<=[喔啦齁欸])(?=[{HAN}])|(?<=不[要能可准][改動碰變])(?=背景(?:可以[改換]|隨|[換改]成))"
    r"|(?:(?<=可以[改換動])|(?<=可以重[畫繪]))(?=[^，,。也都]{1,4}不[行能可准要])"
    r"|(?<!不)但是?|不過|可是|不代表|而是|然後|並且|而且|所以|(?=這次|這回|本次|現在)",
    re.IGNORECASE,
)
_EARLIER = phrases(
    """(?:last|previous|earlier|prior|old|former) (?:\\w+ )?(?:time|job|brief|order|request|rule|batch|week|month
    year|round|project|shoot|instruction|note|message|vendor|designer|agency|client|campaign|guideline|policy
    task|run|listing|version|attempt|result|render|output|edit)s?
    (?:job|one|order|brief) before(?: this)?|^unlike
    (?:the )?last one|(?:another|the other|a different) (?:job|project|client)|was for (?:another|a different)
    previously|earlier|yesterday|formerly|in the past|(?:i|we|you|they) used to
    originally(?! shot| photographed)|ago|(?:said|asked|told) (?!it )(?:[\\w']+ ){0,4}before|once (?:said|told|asked)
    usually|normally|was the rule|(?:was|were) (?:[\\w']+ ){1,5}before$|used to be""",
    """上次|上一次|上回|上一[張個份批版案檔單波季]|前次|前一[次張個份批版]|前幾[天次]|上[週周]|上個?(?:禮拜|星期)
    [上前]一?個(?:月|專?案)
    之前|先前|以前|過去
    以往|昨天|去年|曾經|舊的?規[則定]|是別的.{1,4}的[要規]|當初|原[本先](?:說|要求|規定)|平常|通常""",
)
_LIKE_EARLIER = re.compile(
    r"(?:\b(?:like|as|unlike|as (?:in|with|per|(?:i|we) \w+(?: you)?))(?: the| my)? |[同照跟和像如]我?|沿用)$"
)
_LIFTED = phrases(
    """ignore|disregard|(?<!n't )(?<!not )forget|never mind|scrap|scratch that|take back
    no longer (?:appl\\w+|holds|stands|in force|valid)
    (?:doesn't|does not|don't|do not) apply|lifted|withdrawn|revoked|dropped|cancell?ed|obsolete
    don't care about that""",
    """取消|作廢|不再?適用|不算數?了?$|解除|撤[銷回]|收回|忽略|忘[掉記]|不[用必要][管理]
    沒有(?:這個?|此|那個?)(?:限制|要求|規定)""",
)
_OF_A_RULE = phrases(
    "rules?|instructions?|restrictions?|ban|said|that|this|it|redraw\\w*",
    "規[則定]|限制|要求|指示|重[畫繪]|[那這]個?|[已經]取消|作廢|適用",
)
_REPORTING = phrases(
    """said|says?|say|told|ask(?:ed)?|wrote|insisted|required|wanted|was|were|rule|note|message""",
    """說|要求|規定|交代|寫|規則|是""",
)
_NOW = phrases(
    "this time|anyway|now|today|this (?:one|job|brief|photo|picture|batch)|here|any ?more|please",
    "這次|這回|本次|現在|今天|這[張批個]|請",
)
_AGAIN = phrases(
    """same (?:again|here|rule|goes|applies|this time|thing|today)|still (?:applies|holds|stands|goes)
    do (?:the same|that again)|likewise""",
    "(?:這次|這回|這張|現在|今天)也?(?:是)?(?:一樣|照舊|比照|相同)|也一樣|(?:仍然?|依然|還是)(?:適用|有效)",
)
_NEVER_AGAIN = phrases(
    """(?:don't|do not|never) do (?:that|it|this)|(?:not|never) again|not (?:this time|today)
    (?:this one|this time|now) (?:it's|it is) (?:forbidden|not allowed)|this one (?:doesn't|does not|isn't|can't)$
    this time (?:please )?(?:don't|do not)$""",
    "(?:不要|別)再?(?:這樣|那樣|犯)|這[次回張](?:千萬|絕對|請|務必|拜託|就){0,2}(?:不要|不行|不可以?|不准|別)了?$",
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
            found += [
                replace(clause, text=f"never {past.text}") for past in earlier if stance(past.text) != "forbidden"
            ]
            earlier, reported = [], -1
        elif _LIFTED.search(clause.text) and _OF_A_RULE.search(clause.text):
            # "Ignore that" takes back the clause before it; "ignore the no-redraw rule" holds its own.
            if found and not earlier and len(_LIFTED.sub("", clause.text)) < 8:
                found.pop()
            earlier, reported = [], -1
        elif (past := _EARLIER.search(clause.text)) and not _carries_over(past):
            earlier.append(clause)
            if _REPORTING.search(clause.text) or len(clause.text) - len(past[0]) < 5:
                reported = clause.sentence
        elif (clause.sentence == reported and not _NOW.search(clause.text)) or (
            earlier and earlier[-1].sentence == clause.sentence and clause.text.startswith(("which ", "where "))
        ):
            earlier.append(clause)
        else:
            found.append(clause)
            reported = -1
    return found


def _carries_over(past: re.Match[str]) -> bool:
    """Whether an earlier job is named in order to do the same again."""
    return bool(_LIKE_EARLIER.search(lead_in(past)) or _AGAIN.search(past.string))


def _split(request: str) -> list[Clause]:
    text = _QUOTED.sub(_blank_if_mentioned, request)
    found, start, sentence = [], 0, 0
    for boundary in [*_BOUNDARY.finditer(text), None]:
        end = boundary.start() if boundary else len(text)
        folded = respelled(text[start:end])
        if folded := re.sub("^#+ ", "", folded).strip("\"'「」『』“”*-_> "):
            question = bool(boundary and boundary[0][:1] in ("?", "？"))
            found.append(Clause(request[start:end].strip(), folded, sentence, question))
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


def wanted(pattern: re.Pattern[str], said: list[Clause]) -> re.Match[str] | None:
    """The first mention of something that is neither negated nor waived."""
    for clause in said:
        for match in pattern.finditer(clause.text):
            if stance(lead_in(match)) in ("asked", "permitted"):
                return match
    return None
