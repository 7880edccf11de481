"""Proofreading in code. It never alters code, URLs, quotations or numbers, and a second pass changes nothing."""

import re
from bisect import bisect_right

from pressroom_agents.markdown.proof.layout import layout_slips
from pressroom_agents.markdown.proof.punctuation import punctuation_slips
from pressroom_agents.markdown.proof.references import reference_slips
from pressroom_agents.markdown.proof.slip import Slip
from pressroom_agents.markdown.tree import parse
from specs.names import Language
from specs.verdict import Problem

_PASSES = 12  # one mend can bare another slip: a table, once mended, has rows to look at
_CONTEXT = 20


def proofread(markdown: str, language: Language) -> str:
    for _ in range(_PASSES):
        blocks = parse(markdown)
        # Layout goes first, because it decides what is prose.
        found = [slip for slip in layout_slips(markdown, blocks) if slip.mend is not None]
        if not (found := found or list(punctuation_slips(blocks, language))):
            break
        markdown = _mended(markdown, found)
    return markdown


def slips(markdown: str, language: Language) -> list[Problem]:
    """What `proofread` would mend and what it cannot, each kind of slip once a line."""
    blocks = parse(markdown)
    found = [*layout_slips(markdown, blocks), *punctuation_slips(blocks, language), *reference_slips(blocks)]
    starts = [0, *(match.end() for match in re.finditer("\n", markdown)), len(markdown) + 1]
    problems: dict[tuple[int, str], Problem] = {}
    for (start, end), _, reason in sorted(found, key=lambda slip: slip.span):
        line = bisect_right(starts, start)
        if (line, reason) not in problems:
            span = (max(start - _CONTEXT, starts[line - 1]), min(end + _CONTEXT, starts[line] - 1))
            quote = markdown[slice(*span)].strip()
            problems[line, reason] = Problem(kind="style", quote=quote, reason=reason, span=span, line=line)
    return list(problems.values())


def _mended(markdown: str, found: list[Slip]) -> str:
    parts, position = [], 0
    for start, end, mend in sorted({(*slip.span, slip.mend or "") for slip in found}):
        if start >= position:
            parts += [markdown[position:start], mend]
            position = end
    return "".join(parts) + markdown[position:]
