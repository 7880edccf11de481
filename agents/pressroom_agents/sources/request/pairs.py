"""Two clauses that say one thing between them, put together so that the verb and its noun share a clause."""

import re
from collections.abc import Callable
from dataclasses import replace

from pressroom_agents.sources.request.clauses import Clause
from pressroom_agents.sources.request.lexicon import EXCEPTION

_DENIED = re.compile(
    r"^it(?:'s not| is not| isn't) (?:the|my) .{1,30}?(?= (?:that|which|you|i|we) )|(?<=的)不是.{1,8}$"
)
_MEANT = re.compile(r"it(?:'s| is) (?:the|my) [\w ]{1,30}|是.{1,8}")
_LONGEST = 120


def paired(said: list[Clause], has_verb: Callable[[str], bool]) -> list[Clause]:
    joined: list[Clause] = []
    for clause in said:
        last = joined[-1] if joined else None
        opens = bool(last) and (len(joined) == 1 or joined[-2].sentence != joined[-1].sentence)
        if last and len(last.text) < _LONGEST and (both := _pair(last, clause, has_verb, opens=opens)):
            joined[-1] = both
        else:
            joined.append(clause)
    return joined


def _pair(first: Clause, second: Clause, has_verb: Callable[[str], bool], *, opens: bool) -> Clause | None:
    if _DENIED.search(first.text) and _MEANT.fullmatch(second.text) and not has_verb(second.text):
        # "It isn't the wall that must stay, it's the cup."
        return replace(first, text=_DENIED.sub(lambda _: second.text, first.text))
    if first.sentence != second.sentence:
        return None
    if (opens or not first.text.isascii()) and EXCEPTION.fullmatch(first.text) and not has_verb(first.text):
        return replace(second, text=f"{first.text},{second.text}")  # 「除了杯子，其他都可以改」
    if second.text.isascii() and EXCEPTION.fullmatch(second.text) and not has_verb(second.text):
        return replace(first, text=f"{first.text} {second.text}")  # "Redraw it all, except the cup."
    return None
