"""The words by which wishes.py reads a wish, in English and Chinese. Each pattern is for folded text."""

import re


def _any(english: str, chinese: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{english})(?![a-z])|{chinese}")


SCALES = {  # the words for more of it, and for less
    "~length": (
        _any(
            "long(?:er)?(?!-)|lengthen|lengthy|wordy|verbose|expand|detailed",
            "冗長|加長|詳細|詳盡|擴充|(?<![成增延市部家擅專])長(?![條期度])",
        ),
        _any(
            "short(?:er|en|ened)?(?!-)|briefer|concise|succinct|tight(?:er|en)|condense|trim",
            "縮短|簡短|精簡|簡潔|濃縮|短(?![期缺])",
        ),
    ),
    "~formality": (
        _any("formal(?:ly)?", "(?<!非)正式"),
        _any("informal|casual|conversational|chatty", "非正式|口語化?|輕鬆"),
    ),
    "~difficulty": (
        _any("technical|complex", "艱深|專業"),
        _any("simple|simpler|simplify|plain|plainer", "簡單|淺白|白話"),
    ),
    "~voice": (_any("active(?= voice)", "主動(?=語態|句)"), _any("passive", "被動")),
    "~units": (_any("metric", "公制"), _any("imperial", "英制")),
    "~spelling": (_any("british(?= spelling| english)", "英式"), _any("american(?= spelling| english)", "美式")),
    "~size": (_any("bigger|larger|enlarge", "放大|加大"), _any("smaller|shrink", "縮小")),
    "~light": (_any("brighter|lighter", "調亮|明亮"), _any("darker", "調暗")),
}

NOT = _any(
    "not|no|never|cannot|dont|[a-z]+n't|stop",
    "不[要用必得可准該應能]|請勿|禁止|切勿|(?<![分特類區個性差級識告])別(?!的)",
)
RID = _any(
    "avoid|drop(?:ped)?|removed?|deleted?|omit(?:ted)?|skip|cut(?: out)?|exclude|forget|(?:leave|left|take) out|"
    "get rid|banned|forbidden|dislikes?",
    "避免|刪[掉除去]|拿掉|去掉|移除|省略|忘[了記]",
)
EXCESS = _any("too|less|fewer|overly", "太多|過多|過於|減少|少[用寫提放]|太(?![陽平空太])")
LACK = _any("enough|too (?:few|little)|missing|lacks?", "不夠|不足|太少|缺少|缺乏")

_VERBS = (
    "use|add|include|make|keep|write|put|give|show|prefer|mention|start|begin|open|end|close|lead|explain|define|"
    "cite|spell|state|say|focus|label|round|replace|shorten|lengthen|expand|simplify|trim|break|list|quote|address|"
    "always|never|do not|don't|avoid|drop|remove|omit|skip|cut|stop"
)
ASKING = re.compile(
    rf"(?:^|[,;:] )(?:no|more|less|fewer|{_VERBS})\b|\b(?:should|must|please|prefers?|not allowed|wants?|complain\w*)\b"
    r"|(?<![申聘邀])請|(?<![主重摘次概紀只])要(?!求)|不用|避免|應該|務必|一律|希望|建議|改[用成]|加上|刪[掉除]|一[點些]"
    r"|^[多少][用寫放]|^使?用|^別"
)
# Words that any wish may carry, and so tell none from another.
FILLER = _any(
    "us(?:e|es|ed|ing)|add|includ(?:e|ed|ing)|mak(?:e|ing)|keep|writ(?:e|ing|ten)|put|give|show|prefer|allowed|"
    "mention(?:ed|ing)?|focus|please|kindly|thanks?|always|every|needs?|wants?|like|bit|little|lot|way|far|many|"
    "really|again|redo|try|fix|better|rewrite|sections?|articles?|texts?|drafts?|pieces?|heed|feedback",
    "留意這項意見|麻煩|幫我|謝謝|請|[使採改多]用|^用|加[上入]|提[到及]|一律|務必|應該|希望|建議|盡量|一[點些下次]|稍微|"
    "重[寫做來]|修改|[這每本]一?個?[段節篇]|文章|內容|篇幅|[寫改變]得?|(?<![主重摘])要|[再更把都了吧喔]",
)
CLAUSE = re.compile(
    # The commas of a list do not end a clause, so that its negation reaches every item.
    rf"[;:]|,(?! ?\d)(?! [^,;]{{1,30}}(?:,| or ))|\b(?:but|because)\b|\band (?=(?:not|no|{_VERBS})\b)"
    r"|(?P<contrast>\b(?:instead of|rather than|without)\b|而不是|而非)"
)
WHERE = re.compile(r"\b(?:in|for|from|on|at|when|unless)\b")  # what follows only says where a wish applies
FIGURES = _any(
    "charts?|graphs?|diagrams?|photos?|images?|pictures?|axis|axes|legends?", "圖[表片例說]|[條線餅程意插配]圖|照片"
)
