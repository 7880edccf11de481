"""Code that a text quotes is its file's own."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from pressroom_agents.checks.body import Body
from specs.fact import Fact
from specs.verdict import Problem

_COMMENTS = ("#", "//", "--", "/*", "*", ";", "<!--", "...", "…")
_SHORTEST = 4  # characters; a shorter line, such as a brace, is in any file
_COPIED = 2  # lines at least, which with half of the rest make a block an excerpt and not the writer's example
_ALIKE = 0.8


def check_excerpts(body: Body, facts: Sequence[Fact]) -> Iterator[Problem]:
    """Only a block with a citation beside it claims to be a quotation."""
    for index, block in enumerate(body.blocks):
        if block.kind != "code_block":
            continue
        sources = {fact.source for fact in body.known(body.cited_in(index - 1, index + 1)) if fact.kind == "code"}
        held = {line: fact for fact in facts if fact.source in sources for line in _lines(fact.text)}
        lines = _lines(block.text)
        changed = [line for line in lines if not _is_held(line, held)]
        if len(lines) - len(changed) < max(_COPIED, len(changed)):
            continue
        for line in changed:
            for original in get_close_matches(
                _without_comment(line), [one for one in held if one not in lines], 1, _ALIKE
            ):
                reason = "The file does not have this line. Quote it exactly, or leave out the citation."
                says = f"“{original}” ({held[original].source}, {held[original].place})"
                yield Problem(kind="quotation", quote=line, reason=reason, span=block.span, source_says=says)


def unsourced_code(body: Body, facts: Sequence[Fact]) -> list[str]:
    """Names, flags and lines of code that no fact has as written. They may be invented, or the writer's example."""
    held = " ".join(" ".join(f"{fact.text} {fact.source}".split()) for fact in facts)
    pieces = [line for node in body.nodes("code", "code_block") for line in _lines(node.text)]
    return [piece for piece in dict.fromkeys(pieces) if piece.removesuffix("()") not in held]


def _lines(code: str) -> list[str]:
    lines = (" ".join(line.split()) for line in code.splitlines())
    return [line for line in lines if len(line) >= _SHORTEST and not _is_comment(line)]


def _is_comment(line: str) -> bool:
    return line.partition(" ")[0] in _COMMENTS or line.startswith("//")


def _is_held(line: str, held: dict[str, Fact]) -> bool:
    """A comment at its end may have been added or left out."""
    return line in held or any(_without_comment(line) == _without_comment(other) for other in held)


def _without_comment(line: str) -> str:
    for mark in (" #", " //", " -- "):
        line = line.partition(mark)[0]
    return line
