"""Pressroom beside the fastest peer, on a simulated model: python -m benchmarks.speed [--json] [--runs 5]"""

import argparse
import asyncio
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks import responsiveness
from benchmarks.reporting import peak_megabytes, report
from tests.support import ferry
from tests.support.newsroom import TOPICS, Newsroom, filler, heading
from tests.support.office import Office
from tests.support.openai_server import OpenAIServer
from tests.support.studio import ROOT, Studio

STORM_TOKENS = 31_011
WORDS = 400  # a section
TARGETS = {
    "vs_langgraph": 1.25,
    "vs_model_time": 1.05,
    "cold_vs_langgraph": 1.35,
    "tokens_vs_storm": 0.6,
    "rework_share": 0.25,
    "sections_24_vs_6": 1.6,
    "jobs_20_vs_1": 1.5,
    "agent_peak_mb": 250,
    **responsiveness.TARGETS,
}


def peer_model(request):
    """The same prose as ours gets, after a plan as long as LangGraph's was when it was measured (about 240 tokens)."""
    if request.output == "Parts":
        return {"sections": [{"name": f"{t} of the line", "description": filler(t, 32)[:108]} for t in TOPICS[:6]]}
    return filler(request.user, WORDS)


def tokens(requests):
    return sum(request.input_tokens + request.output_tokens for request in requests)


def longest_chain(requests):
    """Plan, then the slowest section with the diagram drawn from it, then the slowest review."""

    def seconds(*outputs, about=""):
        return max((r.ended - r.started for r in requests if r.output in outputs and about in heading(r)), default=0)

    drawn = seconds("SectionText", about=TOPICS[5]) + seconds("Chains")
    return (
        seconds("Plan") + max(drawn, seconds("SectionText", "TableChart")) + seconds("SectionVerdict", "ArticleVerdict")
    )


def from_nothing(folder):
    """Each as a whole process: no Redis, no agent and no import is ready."""
    brief = ferry.write_brief(folder, sections=6, words=6 * WORDS)
    with OpenAIServer(Newsroom(), latency=True) as server, Studio.with_model(folder, server) as studio:
        started = time.time()
        made = studio.json("run", brief, "--out", "out")
        whole, calls = time.time() - started, list(server.requests)
        assert [f["method"] for s in made["sections"] for f in s["figures"]] == ["chart", "chart", "diagram"]
        ours = (folder / "out/report.json").stat().st_mtime - calls[0].started

        server.requests.clear()
        studio.run("rework", made["job"], "s3", "--note", "Say more about what this means for the islanders.")
        rework = tokens(server.requests)

        server.requests.clear()
        server.answer = peer_model
        peer = [sys.executable, "-m", "benchmarks.langgraph_peer", folder / "sources", folder / "peer.md"]
        started = time.time()
        assert studio.spawn(peer, PYTHONPATH=str(ROOT), OPENAI_API_KEY="none").wait() == 0, studio.log
        their_whole, theirs = time.time() - started, (folder / "peer.md").stat().st_mtime - server.requests[0].started
    return {
        "vs_langgraph": ours / theirs,
        "vs_model_time": ours / longest_chain(calls),
        "cold_vs_langgraph": whole / their_whole,
        "tokens_vs_storm": tokens(calls) / STORM_TOKENS,
        "rework_share": rework / tokens(calls),
        "seconds": ours,
        "langgraph_seconds": theirs,
    }


async def under_load(office, folder):
    """On agents that are already running, with no limit on concurrent calls. Every job has sources of its own."""
    async with office.desk() as desk:

        async def timed(name, jobs, sections):
            started = time.time()
            shape = {"sections": sections, "words": sections * WORDS}
            begun = [
                await desk.begin(folder / f"{name}{n}", variant=f"{folder.name}{name}{n}", **shape) for n in range(jobs)
            ]
            await asyncio.gather(*map(desk.accepted, begun))
            return time.time() - started

        one = await timed("one", 1, 6)
        return {"sections_24_vs_6": await timed("long", 1, 24) / one, "jobs_20_vs_1": await timed("many", 20, 6) / one}


async def first_job(office, folder):
    async with office.desk() as desk:
        await desk.accepted(await desk.begin(folder))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--only", choices=["job", "load", "responsiveness"])
    options, runs, figures = parser.parse_args(), [], {}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if options.only in (None, "job"):
            runs += [from_nothing(folder / f"cold{n}") for n in range(options.runs)]
        if options.only in (None, "load"):
            with Office(folder / "office", PRESSROOM_MAX_CALLS=0) as office:
                asyncio.run(first_job(office, folder / "first"))
                office.server.latency = True
                runs += [asyncio.run(under_load(office, folder / f"load{n}")) for n in range(options.runs)]
                figures["agent_peak_mb"] = max(peak_megabytes(agent.pid) for agent in office.studio.agents.values())
        if options.only in (None, "responsiveness"):
            figures |= responsiveness.measure(folder / "quick", options.runs)
    medians = {name: median(run[name] for run in runs if name in run) for each in runs for name in each}
    report(medians | figures, TARGETS, options.json)


if __name__ == "__main__":
    main()
