"""`pressroom research`, `findings`, and a person's decisions on findings."""

from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from typing import Any

from pressroom.api import Pressroom
from pressroom.cli.output import result, say

SHOWN = 5  # pieces of a finding's evidence; --json has them all
CHARACTERS_SHOWN = 100  # of each
_NOTHING = "No findings. They come from notes, feedback or problems that recur; `pressroom research` looks for them."


async def research(options: Namespace) -> None:
    async with Pressroom() as press:
        done = await press.research(options.evidence, options.rules)
    for notice in done["notices"]:
        say(notice, "note")
    kinds = ", ".join(f"{kind} {count}" for kind, count in Counter(p["kind"] for p in done["evidence"]).items())
    candidates = [finding for finding in done["findings"] if finding["status"] == "candidate"]
    lines = [f"studied   {kinds or 'nothing: there is no evidence yet'}"]
    lines += [f"findings  {len(done['new'])} new, {len(done['findings'])} in all"]
    result(options.json, done, "\n\n".join(["\n".join(lines), *map(_described, candidates)]))


async def findings(options: Namespace) -> None:
    async with Pressroom() as press:
        found = await press.findings()
    result(options.json, found, "\n\n".join(map(_described, found)) or _NOTHING)


async def adopt(options: Namespace) -> None:
    async with Pressroom() as press:
        finding = await press.adopt(options.id)
    result(options.json, finding, f"{finding['id']} adopted for {_scope(finding)}: {finding['rule']}")


async def reject(options: Namespace) -> None:
    async with Pressroom() as press:
        finding = await press.reject(options.id)
    result(options.json, finding, f"{finding['id']} rejected: {finding['rule']}")


async def pause(options: Namespace) -> None:
    async with Pressroom() as press:
        finding = await press.pause(options.id)
    result(options.json, finding, f"{finding['id']} paused: {finding['rule']}")


async def reinstate(options: Namespace) -> None:
    async with Pressroom() as press:
        finding = await press.reinstate(options.id)
    result(options.json, finding, _described(finding))


async def set_aside(options: Namespace) -> None:
    async with Pressroom() as press:
        finding = await press.set_aside(options.id, options.evidence, undo=options.undo)
    result(options.json, finding, _described(finding))


def _described(finding: dict[str, Any]) -> str:
    return "\n".join([f"{finding['id']}  {finding['status']}  {finding['rule']}", *_details(finding)])


def _details(finding: dict[str, Any]) -> Iterator[str]:
    yield f"  scope     {_scope(finding)}"
    yield f"  eligible  {'yes' if finding['eligible'] else 'no'}: {finding['why']}"
    for piece in finding["evidence"][:SHOWN]:
        yield f"  for       {_piece(piece)}"
    if (more := len(finding["evidence"]) - SHOWN) > 0:
        yield f"            and {more} more"
    for case in finding["against"]:
        where = "--rules" if case["source"] == "house_style" else f"rule {case['id']}"
        said = _piece(case) if case["source"] == "evidence" else f"{where}: {case['text']}"
        yield f"  against   {said}" + (f" ({case['reason']})" if case["reason"] else "")
    for piece in finding["set_aside"]:
        yield f"  set aside {_piece(piece)}"
    if finding["eligible"] and finding["status"] == "candidate":
        yield f"  next      pressroom adopt {finding['id']}"


def _scope(finding: dict[str, Any]) -> str:
    scope = finding["scope"]
    return f"{scope['kind'] or 'all'} jobs, {scope['language'] or 'any language'}, {scope['role'] or 'every role'}"


def _piece(piece: dict[str, Any]) -> str:
    where = " ".join(filter(None, [piece["id"], piece["kind"], piece["job"] and f"job {piece['job']}", piece["name"]]))
    text = " ".join(piece["text"].split())
    if len(text) > CHARACTERS_SHOWN:
        text = text[:CHARACTERS_SHOWN] + "…"
    return f"{where}: {text}" if text else where
