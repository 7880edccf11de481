"""The embedded board's log: what `delete` leaves of it, and how it opens after a power cut."""

import fcntl
import os
from pathlib import Path

import pytest

from pressroom.api import Pressroom
from pressroom.local import redis_program
from specs.brief import Brief, Submission, digest

HOME = {"PRESSROOM_HOME": "home"}


@pytest.fixture(params=["the system's Redis", "the bundled Valkey"])
def program(request, monkeypatch):
    if "Valkey" in request.param:
        monkeypatch.setattr(redis_program.shutil, "which", lambda name: None)


def stored():
    """Every byte on disk, once the server has stopped."""
    with Path("home/board/keeper.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
    return b"".join(path.read_bytes() for path in Path("home").rglob("*") if path.is_file())


async def test_delete_takes_the_text_out_of_the_log_and_frees_the_disk(program):
    data = os.urandom(2_000_000)
    async with Pressroom(HOME) as press:
        kept = await press.submit(Submission(Brief(request="Explain tides."), {}))
        await press.delete(await press.submit(Submission(Brief(request="Explain our salaries."), {digest(data): data})))
    left = stored()
    assert b"salaries" not in left
    assert len(left) < 100_000
    async with Pressroom(HOME) as press:
        assert (await press.status(kept))["title"] == "Explain tides."


@pytest.mark.parametrize("hole", [False, True], ids=["zeros at the end", "zeros before the last job"])
async def test_a_damaged_end_is_set_aside_and_the_board_says_what_was_lost(program, caplog, hole):
    async with Pressroom(HOME) as press:
        first = await press.submit(Submission(Brief(request="Explain tides."), {}))
        [log] = Path("home").rglob("*.incr.aof")
        sound = log.stat().st_size
        last = await press.submit(Submission(Brief(request="Explain moons."), {}))
    stored()
    whole = log.read_bytes()
    tail = bytes(40) + whole[sound + 40 :] if hole else bytes(4096)
    log.write_bytes(whole[:sound] + tail)

    async with Pressroom(HOME) as press:
        assert [job["job"] for job in (await press.overview())["jobs"]] == [first]
    [aside] = Path("home").resolve().rglob("damaged-*")
    assert aside.read_bytes() == tail
    assert str(aside) in caplog.text
    assert (last if hole else "blank") in caplog.text
