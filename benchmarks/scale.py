"""A long queue and a long history: python -m benchmarks.scale [--json] [--queued 1000] [--finished 10000]"""

import argparse
import asyncio
import shutil
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil

from benchmarks.reporting import report
from benchmarks.responsiveness import PRESSROOM, seconds
from blackboard import keys
from specs.names import ROLES
from tests.support import ferry
from tests.support.office import Office

TARGETS = {"queued_not_accepted": 0, "memory_growth": 1.1, "agent_mb": 250, "job_slowdown": 1.2, "status_slowdown": 1.2}


def drain(office, count):
    """Raw queue entries, for two replicas of each role. Memory at the end is compared with that a quarter in."""
    studio, board = office.studio, office.redis.client
    agents = [*studio.agents.values(), *[studio.start_agent(role) for role in ROLES]]
    text = ferry.write_brief(studio.folder / "inbox/ferry").read_text().replace("sources/", "ferry/sources/")
    (studio.folder / "inbox/ferry/brief.md").unlink()
    started, early = time.time(), None
    board.lpush(keys.QUEUE, *[text] * count)
    while (ended := sum(map(int, board.hvals(keys.OUTCOMES)))) < count:
        time.sleep(0.5)
        sizes = [psutil.Process(agent.pid).memory_info().rss / 2**20 for agent in agents]
        early = early or (sizes if ended >= count / 4 else None)
        office.server.requests.clear()
    return {
        "queued_not_accepted": count - int(board.hget(keys.OUTCOMES, "accepted") or 0),
        "jobs_a_second": count / (time.time() - started),
        "memory_growth": max(late / first for first, late in zip(early, sizes, strict=True)),
        "agent_mb": max(sizes),
        "redis_kb_a_job": board.info()["used_memory"] / 1024 / count,
        "redis_cpu_ms_a_job": 1000 * (board.info()["used_cpu_user"] + board.info()["used_cpu_sys"]) / count,
    }


def copy_job(board, job, count):
    """Copies of a job that really ran, in every index that it is in."""
    for batch in range(0, count, 500):
        with board.pipeline(transaction=False) as pipeline:
            for number in range(batch, min(batch + 500, count)):
                for part in keys.PARTS:
                    pipeline.copy(keys.job(job, part), keys.job(f"old{number}", part))
                pipeline.zadd(keys.JOBS, {f"old{number}": number}).hincrby(keys.OUTCOMES, "accepted")
            pipeline.execute()
    while board.info()["aof_rewrite_in_progress"]:
        time.sleep(0.5)


async def typical(office, folder):
    """The median seconds of a new job, with a model that takes no time, and of `status`."""
    async with office.desk() as desk:
        times = []
        for _ in range(25):
            started = time.perf_counter()
            await desk.accepted(job := await desk.begin(folder))
            times.append(time.perf_counter() - started)
    return job, median(times[5:]), seconds(office.studio, [PRESSROOM, "status"], 15)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--queued", type=int, default=1000)
    parser.add_argument("--finished", type=int, default=10_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        with Office(Path(scratch, "queue")) as office:
            figures = drain(office, options.queued)
        shutil.rmtree(Path(scratch, "queue"))
        with Office(Path(scratch, "history")) as office:
            job, *before = asyncio.run(typical(office, Path(scratch, "brief")))
            copy_job(office.redis.client, job, options.finished)
            _, *after = asyncio.run(typical(office, Path(scratch, "brief")))
    figures |= {"job_slowdown": after[0] / before[0], "status_slowdown": after[1] / before[1]}
    report(figures, TARGETS, options.json)


if __name__ == "__main__":
    main()
