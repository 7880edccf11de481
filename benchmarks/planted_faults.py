"""Whether the review stops faults planted in finished articles.

    python -m benchmarks.planted_faults dump HOME...          each section that a model wrote, as JSON lines
    python -m benchmarks.planted_faults run FAULTS.jsonl HOME...

A HOME holds a board, and is copied before it is opened. A fault has a `job`, a `section`, its `kind`, the `old` words,
which occur once in that section, and the `new`. A section's faults are planted together, and it then goes through the
code's checks and the configured model's fact check, as a writer's text would. The editor does not read it. Each fault
is printed with the problems that fall in its sentence or table row, then any that fall elsewhere, and last the totals.
"""

import argparse
import asyncio
import json
import os
import shutil
import tempfile
from collections import Counter, defaultdict
from contextlib import AsyncExitStack
from itertools import takewhile
from pathlib import Path

from blackboard.index import Index
from blackboard.presence import Lease
from pressroom.api import Pressroom
from pressroom_agents.checks.body import Body
from pressroom_agents.models.gateway import Gateway
from pressroom_agents.reviewer.fact_check import check_facts
from pressroom_agents.reviewer.in_code import problems_in_code
from pressroom_agents.runtime.work import Work
from specs.lights import REVIEW, text_light

MOST_JOBS = 100  # of one board


def show(record):
    print(json.dumps(record, ensure_ascii=False), flush=True)


def shared(one, other):
    """How many characters both begin with."""
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))


def plant(markdown, faults):
    """The changed text, and each fault with the span of the characters that it changed."""
    for fault in faults:
        if (times := markdown.count(fault["old"])) != 1 or fault["old"] == fault["new"]:
            raise SystemExit(f"`old` must differ from `new` and occur once, but occurs {times} times: {fault}")
    changed, position, planted = "", 0, []
    for fault in sorted(faults, key=lambda fault: markdown.index(fault["old"])):
        old, new = fault["old"], fault["new"]
        start = markdown.index(old)
        if start < position:
            raise SystemExit(f"This fault overlaps another: {fault}")
        changed += markdown[position:start]
        same_start = shared(old, new)
        same_end = shared(old[same_start:][::-1], new[same_start:][::-1])
        planted.append((fault, (len(changed) + same_start, len(changed) + max(len(new) - same_end, same_start + 1))))
        changed += new
        position = start + len(old)
    return changed + markdown[position:], planted


def overlap(one, other):
    return one[0] < other[1] and other[0] < one[1]


def outcomes(markdown, planted, problems):
    """A record for each fault, then one for each problem that falls in no fault's sentence."""
    sentences = [statement.span for statement in Body(markdown).statements]
    elsewhere = list(problems)
    for fault, span in planted:
        places = [span, *(sentence for sentence in sentences if overlap(sentence, span))]
        found = [p for p in problems if p.span and any(overlap(p.span, place) for place in places)]
        elsewhere = [problem for problem in elsewhere if problem not in found]
        yield fault | {"stopped": bool(found), "problems": [problem.note for problem in found]}
    where = {key: planted[0][0][key] for key in ("job", "section")}
    yield from (where | {"elsewhere": problem.located_note, "kind": problem.kind} for problem in elsewhere)


async def review(work, section, markdown):
    changed = section.model_copy(update={"text": section.text.model_copy(update={"markdown": markdown}), "proof": None})
    article = await work.article()
    sections = [changed if other.id == section.id else other for other in article.sections]
    article, light = article.model_copy(update={"sections": sections}), text_light(section.id)
    problems = await problems_in_code(work, article, {light}) + (await check_facts(work, article, changed)).problems
    return list({problem.id: problem for problem in problems if problem.light == light}.values())


async def written_sections(stack, homes):
    """By job and section, each with its board."""
    found = {}
    for home in homes:
        copy = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "home"
        shutil.copytree(home, copy)
        env = {**os.environ, "PRESSROOM_HOME": str(copy), "PRESSROOM_REDIS_URL": ""}
        press = await stack.enter_async_context(Pressroom(env))
        for job in await Index(press.board).newest(MOST_JOBS):
            article = await press.article(job)
            for section in article.sections:
                if article.engine == "model" and section.text and not section.by_hand:
                    found[job, section.id] = press, article.title, section
    return found


async def dump(homes):
    async with AsyncExitStack() as stack:
        for (job, id), (_, title, section) in (await written_sections(stack, homes)).items():
            place = {"job": job, "section": id, "title": title, "heading": section.heading}
            show(place | {"markdown": section.text.markdown})


async def try_section(press, job, section, markdown, planted):
    if press.settings.engine != "model":
        raise SystemExit("Set PRESSROOM_MODEL, and OPENAI_BASE_URL for a server of your own.")
    gateway = Gateway(press.board, press.settings, "reviewer")
    try:
        work = Work(press.board, await press.board.state(job), Lease(job, REVIEW, job), press.settings, gateway)
        records = list(outcomes(markdown, planted, await review(work, section, markdown)))
    finally:
        await gateway.close()
    for record in records:
        show(record)
    return records


async def run(path, homes):
    faults = defaultdict(list)
    for line in filter(str.strip, path.read_text(encoding="utf-8").splitlines()):
        fault = json.loads(line)
        faults[fault["job"], fault["section"]].append(fault)
    async with AsyncExitStack() as stack:
        sections, trials = await written_sections(stack, homes), []
        for (job, id), own in faults.items():
            if (job, id) not in sections:
                raise SystemExit(f"No board has a model's section {id} of job {job}.")
            press, _, section = sections[job, id]
            trials.append((press, job, section, *plant(section.text.markdown, own)))
        records = [record for found in await asyncio.gather(*(try_section(*t) for t in trials)) for record in found]
    planted = Counter(record["kind"] for record in records if "stopped" in record)
    stopped = Counter(record["kind"] for record in records if record.get("stopped"))
    kinds = {kind: f"{stopped[kind]}/{count}" for kind, count in planted.items()}
    elsewhere = len(records) - planted.total()
    show({"planted": planted.total(), "stopped": stopped.total(), "kinds": kinds, "elsewhere": elsewhere})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("dump").add_argument("homes", type=Path, nargs="+")
    running = commands.add_parser("run")
    running.add_argument("faults", type=Path)
    running.add_argument("homes", type=Path, nargs="+")
    options = parser.parse_args()
    asyncio.run(dump(options.homes) if options.command == "dump" else run(options.faults, options.homes))
