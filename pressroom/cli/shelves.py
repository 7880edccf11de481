"""`pressroom shelf`."""

from argparse import Namespace
from typing import Any

from pressroom.api import Pressroom
from pressroom.cli.output import result, say

STATEMENTS = 3  # shown of one job; --json has them all
STATEMENT_CHARACTERS = 120


async def add(options: Namespace) -> None:
    async with Pressroom() as press:
        shelf = await press.add_to_shelf(options.name, options.paths, private=options.private)
    for notice in shelf["notices"]:
        say(notice, "note")
    result(options.json, shelf, "\n".join([*_described(shelf), *_outdated(shelf)]))


async def show(options: Namespace) -> None:
    async with Pressroom() as press:
        shelves = [shelf | {"outdated": await press.outdated(shelf["name"])} for shelf in await press.shelves()]
    lines = [line for shelf in shelves for line in (*_described(shelf), *_outdated(shelf))]
    result(options.json, shelves, "\n".join(lines) or "No shelves. `pressroom shelf add NAME PATH` makes one.")


async def remove(options: Namespace) -> None:
    async with Pressroom() as press:
        shelf = await press.remove_from_shelf(options.name, options.files)
    result(options.json, shelf, "\n".join(_described(shelf)) if shelf["files"] else f"shelf {options.name} removed")


async def refresh(options: Namespace) -> int:
    async with Pressroom() as press:
        articles = await press.finish_all(await press.refresh(options.name))
    ended = [{"job": article.job, "outcome": article.outcome} for article in articles]
    lines = [f"job {article.job} {article.outcome}" for article in articles]
    result(options.json, ended, "\n".join(lines) or "No job is out of date.")
    return int(any(article.outcome != "accepted" for article in articles))


def _described(shelf: dict[str, Any]) -> list[str]:
    files = [f"  {name}  (private)" if name in shelf["private"] else f"  {name}" for name in shelf["files"]]
    return [f"shelf {shelf['name']}", *files]


def _outdated(shelf: dict[str, Any]) -> list[str]:
    lines = []
    for job in shelf["outdated"]:
        lines.append(f"out of date: job {job['job']}  {job['title']}")
        lines += [f"  it rests on: {text[:STATEMENT_CHARACTERS]}" for text in job["stated"][:STATEMENTS]]
        lines += [f"  it lacks: {text[:STATEMENT_CHARACTERS]}" for text in job["lacks"][:STATEMENTS]]
    return [*lines, f"`pressroom shelf refresh {shelf['name']}` brings them up to date."] if lines else []
