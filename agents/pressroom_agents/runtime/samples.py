"""The texts that an article must sound like: `voice` samples, and the earlier instalments of its series."""

import asyncio
from dataclasses import dataclass
from itertools import groupby

from blackboard.files import Files
from pressroom_agents.models.tokens import estimate_tokens
from pressroom_agents.runtime.reading import document_of
from pressroom_agents.runtime.work import Work
from pressroom_agents.sources.document import PATH_MARK, Document
from pressroom_agents.sources.encoding import decode
from specs.brief import File

MOST_TOKENS = 16_000  # of all samples together, and never more than an eighth of the context
INSTALMENTS_SHOWN = 2  # the newest; earlier ones are named by their titles
_TYPED = (".md", ".markdown", ".txt")  # shown as they are, since emphasis and lists are part of a voice


@dataclass(frozen=True)
class Sample:
    title: str
    text: str
    in_series: bool


async def samples(work: Work) -> list[Sample]:
    brief = await work.brief()
    shown = [*brief.voice, *brief.previous[-INSTALMENTS_SHOWN:]]
    if not shown:
        return []
    share = min(MOST_TOKENS, await work.context_tokens() // 8) // len(shown)
    found = []
    for file in [*brief.voice, *brief.previous]:
        document = await document_of(Files(work.board), file)
        text = _ends(await _text(work, file, document), share) if file in shown else ""
        found.append(Sample(document.title or file.name, text, file in brief.previous))
    return found


async def _text(work: Work, file: File, document: Document) -> str:
    if file.name.lower().endswith(_TYPED) and document.facts:
        return (await asyncio.to_thread(decode, await work.file(file.sha), file.name)).strip()
    blocks = []
    for context, under in groupby(document.facts, lambda fact: fact.context):
        blocks.append(f"## {context.rpartition(PATH_MARK)[2]}" if context else "")
        blocks += [" ".join(fact.text for fact in facts) for _, facts in groupby(under, lambda fact: fact.paragraph)]
    return "\n\n".join(filter(None, blocks))


def _ends(text: str, tokens: int) -> str:
    """How a piece opens and closes is what another must match and pick up from."""
    size = estimate_tokens(text)
    if size <= tokens:
        return text
    half = max(len(text) * tokens // size // 2, 1)
    return f"{text[:half]}\n[…]\n{text[-half:]}"
