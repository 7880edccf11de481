"""The README's four uses, on the compose file's own commands and settings, run as processes with no Docker engine."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from specs.names import ROLES
from tests.support.redis_server import RedisServer, until
from tests.support.studio import ROOT, Studio

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


@pytest.fixture(scope="module")
def composed(tmp_path_factory):
    """The folder stands for /app, which is also the checkout as the host sees it."""
    app = tmp_path_factory.mktemp("app")
    shutil.copytree(ROOT / "inbox/example", app / "inbox/example")
    shutil.copytree(ROOT / "examples", app / "examples")
    shutil.copy(ROOT / "run_agent.py", app)
    with RedisServer(*SERVICES["redis"]["command"][1:]) as redis:
        settings = {
            name: value.replace("/app", str(app)).replace("/home/pressroom", str(app))
            for name, value in SERVICES["planner"]["environment"].items()
        }
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        with Studio(app, **settings | {"PRESSROOM_REDIS_URL": redis.url, "PATH": path}) as studio:
            for role in ROLES:
                studio.spawn(SERVICES[role]["command"])
            until(lambda: studio.log.count("watching the board") == 4)
            studio.redis = redis
            yield studio


def delivered(studio, count):
    until(lambda: studio.redis.client.zcard("pressroom:jobs") >= count)
    job = studio.redis.client.zrange("pressroom:jobs", count - 1, count - 1)[0]
    until((report := studio.folder / "outbox" / job / "report.json").exists)
    return json.loads(report.read_text())


def next_job(studio, arrive):
    count = studio.redis.client.zcard("pressroom:jobs")
    arrive()
    return delivered(studio, count + 1)


@pytest.mark.skipif(not shutil.which("redis-cli"), reason="needs redis-cli")
def test_the_readmes_four_uses(composed):
    (script,) = re.findall(r"```sh\n(docker compose up.*?)```", (ROOT / "README.md").read_text(), re.S)
    # A person reads between one line and the next; the script waits instead.
    wait = "until [ -e outbox/*/report.json ]; do sleep 0.1; done\nJOB="
    script = re.sub(r"docker compose up.*", "", script).replace("JOB=", wait)
    script = re.sub(r"docker compose exec (-T )?\w+ ", "", script).replace(
        "redis-cli", f"redis-cli -p {composed.redis.port}"
    )
    done = subprocess.run(
        ["bash", "-ec", script], cwd=composed.folder, env=composed.env, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert "review\ndone" in done.stdout
    assert "# A busy year at Harbour Street Library" in done.stdout
    made = delivered(composed, 1)
    assert (made["outcome"], [section["revision"] for section in made["sections"]]) == ("accepted", [1, 2, 1])


def test_the_health_check_passes_only_for_a_live_agent(composed, redis_url):
    check = SERVICES["writer"]["healthcheck"]["test"][1:]
    assert composed.spawn(check).wait() == 0
    assert composed.spawn(check, PRESSROOM_REDIS_URL=redis_url).wait() == 1


def test_a_dropped_brief_becomes_one_job_and_its_source_does_not(composed):
    def drop():
        shutil.copy(composed.folder / "inbox/example/library.md", composed.folder / "inbox/notes.md")
        (composed.folder / "inbox/plans.md").write_text("---\nsources: notes.md\n---\nDescribe the library's plans.")

    assert next_job(composed, drop)["outcome"] == "accepted"
    marker = next_job(composed, lambda: (composed.folder / "inbox/caf\udce9.txt").write_text(" "))
    assert (marker["outcome"], "empty" in marker["reason"]) == ("failed", True)


def test_a_brief_whose_sources_were_still_arriving_is_run_again(composed):
    (folder := composed.folder / "inbox/slow/example").mkdir(parents=True)
    early = next_job(composed, lambda: shutil.copy(ROOT / "examples/queued-brief.md", folder.parent / "brief.md"))
    part = next_job(composed, lambda: shutil.copy(ROOT / "inbox/example/library.md", folder))
    whole = next_job(composed, lambda: shutil.copy(ROOT / "inbox/example/visits.csv", folder))
    assert [made["outcome"] for made in (early, part, whole)] == ["failed", "needs_attention", "accepted"]


@pytest.mark.parametrize(
    ("entry", "named"),
    [("---\nwrods: 5\n---\nKeep this text.", "wrods"), ("---\nsources: ../examples\n---\nKeep this text.", "inbox")],
)
def test_a_bad_entry_becomes_a_failed_job_that_keeps_its_text(composed, entry, named):
    made = next_job(composed, lambda: composed.redis.client.lpush("pressroom:briefs", entry))
    assert (made["outcome"], made["layer"], made["brief"]) == ("failed", "contract", entry)
    assert named in made["reason"]


def test_nothing_is_published_beyond_loopback_and_no_agent_is_root():
    assert all(port.startswith("127.0.0.1:") for service in SERVICES.values() for port in service.get("ports", []))
    assert all(SERVICES[role]["user"] not in ("0", "root") for role in ROLES)
