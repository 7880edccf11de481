"""What a brief asks for. Each sentence is a requirement unless it only tells something, so none can be dropped."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil

from pressroom_agents.language.quotations import Span, Wording, letters
from pressroom_agents.language.words import unwrap
from specs import limits
from specs.contract import Requirement


def requirements(wording: Wording, told: Sequence[Span] = (), cuts: Sequence[int] = ()) -> list[Requirement]:
    """`told`: the passages that only tell. `cuts`: where a second thing is asked inside a sentence."""
    asking = list(wording.text)
    for start, end in told:
        asking[start:end] = " " * (end - start)
    spans: list[Span] = []
    for start, end in wording.sentences:
        if letters("".join(asking[start:end])):
            spans += pairwise([start, *sorted({cut for cut in cuts if start < cut < end}), end])
    # A brief that only tells, such as a pasted message, still wants its answer.
    spans = spans or [(0, len(wording.text))]
    asked = [unwrap(wording.text[start:end]).strip().lstrip("# ") for start, end in spans]
    asked = list(dict.fromkeys(filter(letters, asked)))
    together = max(ceil(len(asked) / limits.REQUIREMENTS), 1)
    return [Requirement(asked=" ".join(asked[n : n + together])) for n in range(0, len(asked), together)]
