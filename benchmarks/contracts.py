"""What the configured model makes of each request in a file: python -m benchmarks.contracts REQUESTS.jsonl [--plan]

A line has a `request`, which may have front matter, and optionally `sources`, `images` and `rules`: paths from the
file's folder. It is printed again with its `contract`, or with the `stop` that ended it, and its number of `calls`.
The brief is read in a call of its own; with --plan the planner makes its whole plan, so pictures pass the route gate.
"""

import argparse
import asyncio
import json
import os
import tempfile
from pathlib import Path

from blackboard.presence import Lease
from pressroom.api import Pressroom
from pressroom_agents.models.gateway import Gateway
from pressroom_agents.planner.contract.briefing import Briefing
from pressroom_agents.planner.planning import make_plan
from pressroom_agents.runtime.work import Work
from pressroom_agents.sources.intake import load_brief
from specs.errors import PressroomError
from specs.events import Claim
from specs.lights import PLAN


async def contract_of(work, whole_plan):
    if whole_plan:
        return (await make_plan(work)).work[PLAN].contract
    briefing = await Briefing.of(work, await work.brief())
    return await briefing.settle(work, await briefing.read(work))


async def settle(press, gateway, case, folder, whole_plan):
    files = {key: [folder / name for name in case.get(key, [])] for key in ("sources", "images", "rules")}
    job = await press.submit(load_brief(None, request=case["request"], **files))
    state = await press.board.apply(job, Claim({PLAN: job}))
    work = Work(press.board, state, Lease(job, PLAN, job), press.settings, gateway)
    try:
        contract = await contract_of(work, whole_plan)
        found = {"contract": contract.model_dump(mode="json", exclude={"request"}, exclude_defaults=True)}
    except PressroomError as error:
        found = {"stop": f"{type(error).__name__}: {error}"}
    return case | found | {"calls": (await press.article(job)).usage.calls}


async def main(path, whole_plan):
    cases = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]
    with tempfile.TemporaryDirectory() as home:
        async with Pressroom({**os.environ, "PRESSROOM_HOME": home, "PRESSROOM_REDIS_URL": ""}) as press:
            if press.settings.engine != "model":
                raise SystemExit("Set PRESSROOM_MODEL, and OPENAI_BASE_URL for a server of your own.")
            gateway = Gateway(press.board, press.settings, "planner")
            try:
                tasks = [asyncio.create_task(settle(press, gateway, case, path.parent, whole_plan)) for case in cases]
                for task in tasks:
                    print(json.dumps(await task, ensure_ascii=False), flush=True)
            finally:
                await gateway.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("requests", type=Path)
    parser.add_argument("--plan", action="store_true")
    options = parser.parse_args()
    asyncio.run(main(options.requests, options.plan))
