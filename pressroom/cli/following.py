"""Following a job to its end, and saying how it went."""

import asyncio
import sys
from argparse import Namespace
from collections.abc import Awaitable, Callable
from contextlib import suppress

from pressroom.api import Pressroom, Watcher
from pressroom.cli import lights
from pressroom.cli.output import say, show, show_json, worded
from specs.article import Article
from specs.errors import BoardUnavailable
from specs.state import JobState

_EXIT_CODES = {"accepted": 0, "blocked": 3}


async def follow(press: Pressroom, options: Namespace, course: Callable[[Watcher], Awaitable[Article]]) -> int:
    job = None
    try:
        with lights.live(sys.stderr) as display:

            async def watch(state: JobState) -> None:
                nonlocal job
                job = state.id
                with suppress(BoardUnavailable):
                    display(lights.rows(await press.status_of(state)))

            article = await course(watch)
    except asyncio.CancelledError:
        if job:
            again = "The same command" if options.command == "run" else f"`pressroom retry {job}`"
            say(f"Stopped; nothing is lost. {again} resumes job {job}, and `pressroom cancel {job}` ends it.")
        raise
    await tell(press, options, article)
    if article.refused and options.command == "rework":
        return _EXIT_CODES["blocked"]
    return _EXIT_CODES.get(article.outcome or "", 1)


async def finish(press: Pressroom, options: Namespace) -> int:
    return await follow(press, options, lambda watch: press.finish(options.job, options.out, watch))


async def tell(press: Pressroom, options: Namespace, article: Article) -> None:
    from pressroom_agents.formats.report import report
    from pressroom_agents.markdown.markup import strip_citations

    texts = [section.text for section in article.sections if section.text]
    for notice in dict.fromkeys([*article.remarks, *article.notices, *(n for text in texts for n in text.notices)]):
        say(notice, "note")
    for refusal in article.refused:
        say(refusal)
    if article.outcome is None and (await press.board.state(article.job)).held:
        say(_held(article))
    if options.json:
        show_json(report(article))
        return
    if article.kind == "fact":
        for text in texts:
            show(strip_citations(text.markdown) or " ".join(text.notices))
    for piece in article.pieces:
        show(f"{piece.job}  {piece.outcome or 'waiting':<16}{piece.label}  {worded(piece.reason or '')}".rstrip())
    for line in _requirements(article):
        show(line)
    for problem in article.problems:
        show(f"{problem.id}  {problem.light or 'brief'}  {problem.kind}: {worded(problem.note)}")
    where = f" at {article.layer}: {worded(article.reason or '')}" if article.layer else ""
    show(f"job {article.job} {article.outcome or 'has not ended'}{where}")
    folder = await press.folder(article.job, options.out)
    page = folder / "article.html"
    show(str(page if page.exists() else folder / "report.json"))


def _held(article: Article) -> str:
    if article.pieces:
        return f"This batch of {len(article.pieces)} jobs is held. `pressroom approve {article.job}` has them written."
    return f"Held after planning. See `pressroom outline {article.job}`, then `pressroom approve {article.job}`."


def _requirements(article: Article) -> list[str]:
    """A line for each, once a review has answered for any. A direct answer is printed alone unless it falls short."""
    statuses = {answer.status for answer in article.requirements}
    quiet = {"unchecked", "met"} if article.kind == "fact" else {"unchecked"}
    if statuses <= quiet:
        return []
    return [f"{answer.status:<10}{answer.asked}" for answer in article.requirements]
