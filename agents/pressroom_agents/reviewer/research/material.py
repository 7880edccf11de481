"""What a model is shown of the evidence: a bounded part, and nothing from a job that ran with no model."""

import random
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from heapq import nlargest
from typing import TypeVar

from blackboard.view import JobView
from pressroom_agents.language.words import terms
from pressroom_agents.markdown.markup import strip_citations
from pressroom_agents.models.tokens import context_tokens
from pressroom_agents.runtime.work import Work
from specs.errors import NotFound
from specs.finding import Evidence
from specs.lights import text_light

T = TypeVar("T")

TEXTS, TEXT_CALLS = 24, 3  # pieces in one prompt, and prompts in one study
IMAGES, IMAGE_CALLS = 4, 2
CHARACTERS = 400  # of one piece
FILE_CHARACTERS = 1500  # of a file among many; few files share the room of many
MOST_CHARACTERS = 12_000


@dataclass(frozen=True)
class ShownEvidence:
    """One line of a prompt."""

    id: str
    about: str
    text: str


def choose(evidence: Sequence[Evidence], seed: str) -> list[list[Evidence]]:
    """A batch for each prompt. Half is the newest, and half is drawn anew by each study, so that all gets its turn."""
    draw = random.Random(seed)

    def some(most: int, *kinds: str) -> list[Evidence]:
        pieces = [piece for piece in reversed(evidence) if piece.kind in kinds]
        newest, older = pieces[: most // 2], pieces[most // 2 :]
        return newest + (older if len(pieces) <= most else draw.sample(older, most - len(newest)))

    room = TEXTS * TEXT_CALLS
    accepted = some(TEXTS // 4, "accepted")
    problems = some(TEXTS, "problem")
    texts = [*some(room - len(accepted) - len(problems), "note", "feedback", "document"), *problems]
    images = some(IMAGES * IMAGE_CALLS, "image")
    batches = _batches([*texts, *accepted], TEXTS) if texts else []
    # Feedback is often about the pictures that came with it.
    remarks = [piece for piece in texts if piece.kind == "feedback" or piece.scope.role == "visual"][: TEXTS // 4]
    return batches + [[*batch, *remarks] for batch in _batches(images, IMAGES)]


def closest(query: str, among: Iterable[tuple[frozenset[str], T]], most: int) -> list[T]:
    """Those whose terms have most in common with the query; of equals, the first."""
    wanted = frozenset(terms(query))
    return [item for _, item in nlargest(most, among, key=lambda pair: len(wanted & pair[0]))]


def excerpt(text: str, characters: int = CHARACTERS) -> str:
    opening = " ".join(text[:characters].split())
    return f"{opening}…" if len(text) > characters else opening


async def shown(
    work: Work, pieces: Sequence[Evidence], others: Sequence[Evidence] = ()
) -> tuple[list[ShownEvidence], list[bytes]]:
    """The lines of a prompt, and its images in the order that the lines number them. `others` get less room."""
    items, images = [], []
    room = min(TEXTS * FILE_CHARACTERS // max(len(pieces), 1), MOST_CHARACTERS, context_tokens(work.settings) // 4)
    for at, piece in enumerate([*pieces, *others]):
        assert not piece.private
        file_room = room if at < len(pieces) else FILE_CHARACTERS
        text = excerpt(piece.text, CHARACTERS if piece.job else file_room)
        with suppress(NotFound):  # deleted since the study began
            if piece.image:
                images.append(await work.file(piece.image))
                text = f"attached image {len(images)}"
            elif piece.kind == "accepted" and piece.job:
                text = f"Brief: {text} It opens: {await _opening(work, piece.job)}"
            scope = piece.scope
            about = [piece.kind, f"job {piece.job}" if piece.job else excerpt(piece.name, 80), scope.kind]
            about += [scope.language, scope.role and f"to the {scope.role}"]
            items.append(ShownEvidence(piece.id, ", ".join(filter(None, about)), text))
    return items, images


async def _opening(work: Work, job: str) -> str:
    view = JobView(work.board, await work.board.state(job))
    first = next((section for section in view.state.order if view.has(text_light(section))), None)
    return excerpt(strip_citations((await view.text(first)).markdown)) if first else ""


def _batches(pieces: list[Evidence], size: int) -> list[list[Evidence]]:
    return [pieces[start : start + size] for start in range(0, len(pieces), size)]
