"""The notes on a chart or a diagram that the quote engine can follow. A note is read whole or not at all."""

import re
from dataclasses import dataclass, replace

from pressroom_agents.language.calendars import ROC_EPOCH
from pressroom_agents.quote.charts.choice import Years
from pressroom_agents.quote.instruction import understand
from specs.errors import Blocked
from specs.figure import Mark

_YEAR = r"(?<![\d-])(?:1[5-9]\d\d|20\d\d|(?:民國 ?)?1[01]\d(?= ?年|[到至]1))(?!\d)"
_END = _YEAR.removeprefix(r"(?<![\d-])")
_RANGE = re.compile(
    rf"(?i)(?:from |between |[從自])?(?P<first>{_YEAR}) ?年?(?: ?[-–—~～到至] ?| (?:to|and|through|until) )"
    rf"(?P<last>{_END}) ?年?(?:之間|期間|間)?"
    rf"|(?:since|from|start(?:ing)? (?:at|in|from)) (?P<since>{_YEAR})(?: on(?:wards?)?)?|after (?P<after>{_YEAR})"
    rf"|[從自]?(?P<onwards>{_YEAR}) ?年?(?: onwards?| and later|以[來後]|之後|起|開始|至今)"
    rf"|(?:until|up to|through) (?P<until>{_YEAR})|before (?P<before>{_YEAR})|(?P<earlier>{_YEAR}) ?年?[以之]前"
)
_MARK = re.compile(
    r"(?i)\b(?P<bar>bars|(?:bar|column) ?(?:chart|graph|plot)?)\b"
    r"|\b(?:lines|line ?(?:chart|graph|plot)?)\b|(?P<條>[長直橫]條圖?|柱狀圖?)|[折曲]線圖?"
)
_INSTEAD = re.compile(
    rf"(?i),? (?:instead of|rather than|not) (?:an? |the )?(?:{_MARK.pattern[4:]})"
    r"|，?(?:不要|而不是|別)用?(?:[長直橫]條|柱狀|[折曲]線)圖?"
)
_AGAIN = re.compile(r"(?i)\b(?:redraw|redo|regenerate|try again|again)\b|重[畫繪做]|重新(?:繪製|畫|產生)|再畫")
# What may stand around a mark or a range without adding a wish.
_FILLER = re.compile(
    r"(?i)\b(?:please|thanks|(?:can|could) you|make|use|draw|show|plot|turn|change|switch|limit|restrict|focus|keep"
    r"|cover|it|this|the|an?|as|to|into|on|with|for|only|just|instead|should|be"
    r"|chart|figure|graph|diagram|years?|data|period|values)\b"
    r"|請|麻煩|幫我|謝謝|把|將|這張|圖表?|改成|改為|改用|換成|畫成|使用|用|只要|只|僅|顯示"
    r"|呈現|保留|聚焦|[畫看在於的]|資料|數據|部分|範圍|就好|即可|一[次張下]|\W"
)
_BREAK = re.compile(r"(?i)[.;!?](?:\s+|$)|[\n。；！？，]|,\s+(?:and )?|\s(?:and|then)\s|並且|而且|然後|並")
_ONLY = re.compile(
    r"(?i)^(?:please )?(?:(?:only|just) (?:show|plot|keep)|(?:show|plot|keep) (?:only|just)) "
    r"|^請?[只僅]要?(?:顯示|畫|保留|呈現|看)"
)


@dataclass(frozen=True)
class Change:
    mark: Mark | None = None
    years: Years = (None, None)
    keep: tuple[str, ...] = ()
    drop: tuple[str, ...] = ()

    def then(self, later: "Change") -> "Change":
        years = later.years if any(later.years) else self.years
        drop = tuple(topic for topic in self.drop if topic not in later.keep) + later.drop
        return Change(later.mark or self.mark, years, later.keep or self.keep, drop)


def years_in(text: str) -> Years:
    """The first and last year of a range that the text names."""
    found = _RANGE.search(text)
    said = {name: int(re.sub(r"\D", "", year)) for name, year in (found.groupdict() if found else {}).items() if year}
    year = {
        name: value + ROC_EPOCH * (value < 200) + (name == "after") - (name == "before") for name, value in said.items()
    }
    first = next((year[name] for name in ("first", "since", "after", "onwards") if name in year), None)
    return first, next((year[name] for name in ("last", "until", "before", "earlier") if name in year), None)


def read_note(note: str) -> Change | None:
    change, topics = Change(), []
    note = _INSTEAD.sub("", re.sub(r"(?i)(between \d{4}) and ", r"\1 to ", note))
    clauses = [clause for clause in _BREAK.split(note) if _FILLER.sub("", clause)]
    for clause in clauses:
        marks = list(_MARK.finditer(clause))
        if len(marks) > 1 or len(_RANGE.findall(clause)) > 1:
            return None
        if _FILLER.sub("", _AGAIN.sub("", _MARK.sub("", _RANGE.sub("", clause)))):
            topics.append(_ONLY.sub("focus on ", clause.strip()))
        else:
            change = change.then(Change(("bar" if marks[0].lastgroup else "line") if marks else None, years_in(clause)))
    try:
        instructions = understand(" and ".join(topics), "visual") if topics else []
    except Blocked:
        return None
    if not clauses or any(
        each.action not in ("focus", "drop") or _RANGE.search(each.topic) or _MARK.fullmatch(each.topic)
        for each in instructions
    ):
        return None
    named = [
        (each.action, topic) for each in instructions for topic in re.split("、|(?<=..)[和與跟](?=..)", each.topic)
    ]
    keep, drop = (tuple(topic for action, topic in named if action == wanted) for wanted in ("focus", "drop"))
    return replace(change, keep=keep, drop=drop)
