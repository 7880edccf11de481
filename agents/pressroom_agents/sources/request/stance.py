"""Whether the words around a verb ask for it, permit it, waive it or forbid it."""

import re
from typing import Literal

from pressroom_agents.sources.request.phrases import phrases

Stance = Literal["asked", "permitted", "waived", "forbidden"]

_NOT_NEGATION = phrases(
    """(?:don't|do not|never) forget|no matter|why not|not sure|whether or not|if not
    (?:can't|cannot) (?:stress|emphasi[sz]e)|(?:not|\\w+n't) (?:optional|negotiable|up to you)
    without (?:my |our |prior )?(?:permission|consent|asking)""",
    """[別不]要?忘[了記]|不[錯同過如管論僅鏽銹透久少斷然]|[特分識個類性級差區]別|別[的緻致人墅]|無論
    沒有.{0,3}(?:同意|許可)|不得不(?=提醒|說)|無縫|無瑕|能不能|可不可以|要不要|是不是|好不好""",
)
_WELCOME = phrases(
    """(?:don't|do not|won't|wouldn't|would not) (?:mind|care|hesitate|object|hurt|hold back|be (?:afraid|shy))
    no (?:problem|objection|worries|restriction|limit)s?
    (?:not|n't) (?:against|opposed to|a problem|an issue|matter)|(?:doesn't|does not) matter|nothing against
    (?:isn't|is no) (?:a )?problem""",
    "不會?(?:介意|反對)|不排斥|不妨|無妨|沒關係|無所謂|沒問題|不是問題|沒差|不在意|不在乎|不[用要必]怕|別怕|不限制",
)
_WAIVER = phrases(
    """no (?:need|requirement|obligation)|need(?:n't| not)
    (?:not|\\w+n't|dont|no longer) (?:really |strictly )?(?:needs?|ha(?:ve|s) to|require[ds]?|necessary
    necessarily|needed|insist\\w*|important|essential|worry|bother|asking)
    (?:not|n't|never|nobody|no one) (?:saying|say|said)|not that|who says|whether|up to you|unnecessary|optional""",
    """不用|不必|不需要?|無[需須]|毋[需須]|沒有?必要|不一定|未必|不要求|不強[求制]|不硬性|有沒有|不堅持|用不著
    不重要|沒有?要求|誰說
    (?:沒有?|不是|沒人)說""",
)
_NEGATION = phrases(
    """not|\\w+n't|dont|cant|cannot|never|no|none|nothing|neither|without|avoid\\w*|refrain|forbid\\w*|prohibit\\w*
    bans?|banned|(?:rules?|am|are|'m|'re) against|fail to|no longer
    disallow\\w*|unacceptable|off[- ]limits|out of the question|rather than|instead of|zero|stop|skip|refuse
    wrong|a mistake|a shame|from being|from getting|ruins?|nobody|prevent\\w*|far from|unhappy|reject\\w*|hate""",
    """難道|不|別|勿|禁止?|免(?=[重修改動]| *$)|嚴禁|阻止|避免|拒絕|沒有?|切莫|休想|謝絕|免了|[大禁]忌|而非|並非
    [並從]未
    未經(?!.{0,3}(?:同意|許可))|未(?=[修改動])
    無(?=不)""",
)
_PERMISSION = phrases(
    "may|(?<!^)can(?! you)|could(?! you)|free to|allowed|permitted|permission|fine|ok|okay|acceptable|welcome|alright|"
    "if (?:you (?:like|want|wish|need)|need(?:ed| be)|necessary)",
    "可以|允許|准許|也行|也可|都行|可接受|隨你|隨意|儘管|自由|可$|^可",
)
# Of two bans in a row, the first has a verb of its own and does not cancel the second: 「不准換也不准畫」.
_BAN = r"(?:\b(?:don't|do not|never|must not|mustn't)\b|不[要准能可得]|別|勿)"
_EARLIER_BAN = re.compile(
    rf"^.*{_BAN}(?:(?!\b(?:say|said|t[eo]l[ld]|ask|mean|think|wrote)|[說為]).){{1,40}}?(?={_BAN})"
)
# Nor does a waiver cancel a ban that is joined to it: 「不需要也不可以」, "need not and must not".
_COORDINATED = re.compile(rf"^.*(?:[不無毋].{{1,3}}(?:也|更|而且)|not? \w{{0,6}} ?and )(?={_BAN})")


def stance(words: str) -> Stance:
    """What these words, taken from around a verb, make of it. Two negations cancel."""
    words = _EARLIER_BAN.sub("", _COORDINATED.sub("", _NOT_NEGATION.sub(" ", words[-400:])))
    words, welcomes = _WELCOME.subn(" ", words)
    words, waivers = _WAIVER.subn(" ", words)
    negations = len(_NEGATION.findall(words))
    if waivers:
        return "permitted" if negations % 2 else "waived"
    if negations % 2:
        return "forbidden"
    if negations:
        return "asked" if re.search("不[能可得准]以?不|不要不|不.*不行|not not|without|fail to", words) else "permitted"
    return "permitted" if welcomes or _PERMISSION.search(words) else "asked"
