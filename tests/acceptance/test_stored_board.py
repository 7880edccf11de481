"""What a release stored opens, whole, in every later one.

Each archive in tests/stored_boards is the home of one released format, with jobs.json to say what it held. Never
remake one: a new format adds its own.
"""

import json
import os
import sys
import tarfile
from pathlib import Path

import pytest

from pressroom import Pressroom
from pressroom_agents.formats.report import report
from specs.brief import digest
from tests.support.redis_server import until
from tests.support.studio import ROOT, Studio

ARCHIVES = sorted((ROOT / "tests/stored_boards").glob("*.tar.xz"))
# With no server on PATH, the embedded board is the Valkey that is installed with Pressroom.
PATHS = {"system": os.environ["PATH"], "valkey": str(Path(sys.executable).parent)}


@pytest.mark.parametrize("archive", ARCHIVES, ids=lambda path: path.name)
@pytest.mark.parametrize(("first", "second"), [("system", "valkey"), ("valkey", "system")])
async def test_a_stored_board_opens_whole_and_its_jobs_go_on(tmp_path, monkeypatch, archive, first, second):
    with tarfile.open(archive) as stored:
        stored.extractall(tmp_path, filter="data")
    jobs = json.loads((tmp_path / "jobs.json").read_text())
    monkeypatch.setenv("PATH", PATHS[first])
    async with Pressroom(Studio(tmp_path).env) as press:
        for held in jobs.values():
            view = await press.view(held["job"])
            article = await view.article()
            assert report(article)["outcome"] == held["outcome"]
            assert [section.text.markdown for section in article.sections if section.text] == held["texts"]
            assert set(map(digest, (await view.images(article)).values())) == set(held["images"])
            assert len(await view.trace()) == held["steps"]
        assert [finding["status"] for finding in await press.findings()] == ["adopted"]
        assert len(await press.revisions(jobs["quoted"]["job"], "text:s1")) == 2
        # The other server must open this one's own rewrite of the log, too.
        await press.board.redis.call("BGREWRITEAOF")
        while (await press.board.redis.call("INFO"))["aof_rewrite_in_progress"]:
            pass
    until(lambda: not (tmp_path / "home/board/redis.sock").exists())
    monkeypatch.setenv("PATH", PATHS[second])
    assert Studio(tmp_path).json("approve", jobs["held"]["job"])["outcome"] == "accepted"
