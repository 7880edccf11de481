"""A table's columns: the fewest upright cuts that pass through the gaps of its lines, and through few of its words."""

from bisect import bisect_left, bisect_right
from itertools import accumulate, pairwise

from pressroom_agents.sources.readers.print.boxes import Box, Line, Rule, Seam, is_figure, middle

Span = tuple[float, float]

_WIDE_SEAM = 0.3  # of the type size; a space between words is narrower, unless the line is justified
_MOST_COLUMNS = 60


def separators(lines: list[Line], upright: list[Rule]) -> list[float]:
    gapped = [line for line in lines if len(line) > 1]
    gaps = [(a.right, b.left) for line in gapped for a, b in pairwise(line) if a.right < b.left]
    if not gaps:
        return []
    found = _ruled(lines, upright)
    # Where rules part the columns, a gap inside one is a justified line or a bullet, unless it is between figures.
    if len(found) > 1:
        between = (pair for line in gapped for pair in pairwise(line))
        gaps = [(a.right, b.left) for a, b in between if a.right < b.left and is_figure(b.text)]
    ink = [(part.left, part.right) for line in gapped for box in line for part in _at_wide_seams(box)]
    edges = sorted({x for span in (*gaps, *ink) for x in span})
    crossed, passed = _depths(ink, edges), _depths(gaps, edges)
    fewest = 2 if len(gapped) > 3 else 1
    while len(found) < _MOST_COLUMNS:
        found.sort()
        gaps = [gap for gap in gaps if bisect_left(found, gap[0]) == bisect_right(found, gap[1])]
        new = _depths(gaps, edges)
        useful = [
            i for i, n in enumerate(new) if n and n >= crossed[i] and passed[i] > crossed[i] and passed[i] >= fewest
        ]
        if not useful:
            break
        best = max(useful, key=lambda i: (new[i] - 2 * crossed[i], edges[i + 1] - edges[i]))
        found.append((edges[best] + edges[best + 1]) / 2)
    return sorted(found)


def _ruled(lines: list[Line], upright: list[Rule]) -> list[float]:
    """Rules that stand beside a good part of the lines, with text on both sides."""
    heights = [middle(line) for line in lines]
    centres = sorted(box.centre for line in lines for box in line)
    beside: dict[int, list[tuple[float, int]]] = {}
    for rule in upright:
        count = sum(rule.start < y < rule.end for y in heights)
        if count and 0 < (rank := bisect_left(centres, rule.at)) < len(centres):
            beside.setdefault(rank, []).append((rule.at, count))
    return [
        max(own, key=lambda each: each[1])[0] for own in beside.values() if 3 * sum(n for _, n in own) >= len(lines)
    ]


def _depths(spans: list[Span], edges: list[float]) -> list[int]:
    """How many of the spans cover each stretch between two edges."""
    steps = [0] * len(edges)
    for left, right in spans:
        steps[bisect_left(edges, left)] += 1
        steps[bisect_left(edges, right)] -= 1
    return list(accumulate(steps))


def _at_wide_seams(box: Box) -> list[Box]:
    wide = [seam for seam in box.seams if seam.right - seam.left > _WIDE_SEAM * box.size]
    return box.cut(wide) if wide else [box]


def parted(line: Line, cuts: list[float]) -> Line:
    """Cells that stand closer than usual are parted where a cut passes between their words."""
    parts = []
    for box in line:
        inside = cuts[bisect_left(cuts, box.left) : bisect_left(cuts, box.right)]
        seams = [
            seam
            for seam in (box.seams if inside else [])
            if _may_part(box, seam) and any(seam.left - 1 < x < seam.right + 1 for x in inside)
        ]
        parts += box.cut(seams) if seams and len(seams) >= len(inside) - 1 else [box]
    return parts


def _may_part(box: Box, seam: Seam) -> bool:
    """A negative figure may all but touch the one before it."""
    after = box.text[seam.at :].strip()
    signed = after.startswith(("-", "−")) and after[1:2].isdigit() and is_figure(box.text[: seam.at])
    return signed or seam.right - seam.left > _WIDE_SEAM * box.size


def column_of(box: Box, cuts: list[float]) -> int:
    """A label that runs on into the next column stays in the first."""
    return 0 if box.left < cuts[0] - 2 * box.size and not is_figure(box.text) else bisect_right(cuts, box.centre)
