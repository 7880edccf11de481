"""Servers as operators run them: with passwords and TLS, full, or holding a newer format."""

import asyncio
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from redis import ResponseError

from blackboard import connection, keys
from blackboard.board import FORMAT, Board
from blackboard.presence import Lease, Member, Presence
from pressroom.api import Pressroom
from specs import events
from specs.brief import Brief, Submission, digest
from specs.errors import BadInput, BoardUnavailable
from tests.support.redis_server import RedisServer, free_port, until


def submission(size=0):
    data = os.urandom(size)
    return Submission(Brief(request="Explain tides."), {digest(data): data})


async def test_a_password_works_and_appears_in_no_message():
    with RedisServer("--requirepass", "open@sesame") as server:
        async with Pressroom({"PRESSROOM_REDIS_URL": server.url.replace("//", "//:open%40sesame@")}) as press:
            assert "sesame" not in str(await press.status(await press.submit(submission())))
        with pytest.raises(BoardUnavailable, match="refused the user or password") as refusal:
            await Board.open(server.url.replace("//", "//:wrong-sesame@"))
        assert "sesame" not in str(refusal.value)


async def test_tls_works_and_an_unknown_certificate_is_refused(tmp_path):
    certificate, key, port = tmp_path / "cert.pem", tmp_path / "key.pem", free_port()
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=127.0.0.1"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key]
    subprocess.run([*make.split(), *names], check=True, capture_output=True)
    tls = ["--tls-port", port, "--tls-cert-file", certificate, "--tls-key-file", key, "--tls-auth-clients", "no"]
    if not shutil.which("redis-server"):
        pytest.skip("needs the system's redis-server, as the bundled Valkey has no TLS")
    with RedisServer(*map(str, tls)):
        async with Pressroom({"PRESSROOM_REDIS_URL": f"rediss://127.0.0.1:{port}?ssl_ca_certs={certificate}"}) as press:
            assert (await press.status(await press.submit(submission())))["lights"]["plan"] == "pending"
        with pytest.raises(BoardUnavailable, match="certificate"):
            await Board.open(f"rediss://127.0.0.1:{port}")


async def test_a_full_redis_refuses_a_job_whole_and_can_be_emptied():
    with RedisServer() as server:
        async with Pressroom({"PRESSROOM_REDIS_URL": server.url}) as press:
            job = await press.submit(submission(4_000_000))
        async with Pressroom({"PRESSROOM_REDIS_URL": server.url}) as press:
            before = sorted(server.client.keys())
            server.client.config_set("maxmemory", 3_500_000)
            with pytest.raises(BoardUnavailable, match="out of memory"):
                await press.submit(submission())
            assert sorted(server.client.keys()) == before
            assert (await press.status(job))["lights"]["plan"] == "pending"
            await press.delete(job)
            assert await press.submit(submission())


async def test_a_redis_that_cannot_write_to_disk_refuses_a_job_whole():
    with RedisServer("--save", "3600 1") as server:
        Path(server.folder, "dump.rdb").mkdir()  # nothing can be renamed onto a folder, even by root
        server.client.bgsave()
        until(lambda: server.client.info()["rdb_last_bgsave_status"] == "err")
        async with Pressroom({"PRESSROOM_REDIS_URL": server.url}) as press:
            with pytest.raises(BoardUnavailable, match="cannot write to its disk"):
                await press.submit(submission())
        assert not server.client.keys()


async def test_a_newer_board_is_refused_untouched():
    with RedisServer() as server:
        server.client.set(keys.FORMAT, FORMAT + 1)
        writes = server.client.info()["rdb_changes_since_last_save"]
        with pytest.raises(BadInput, match="Upgrade Pressroom"):
            await Board.open(server.url)
        assert server.client.info()["rdb_changes_since_last_save"] == writes


async def test_a_cluster_is_refused_with_a_reason():
    with RedisServer("--cluster-enabled", "yes", "--cluster-port", str(free_port())) as server:
        server.client.execute_command("CLUSTER", "ADDSLOTS", *range(16384))
        await asyncio.to_thread(until, lambda: server.client.cluster("info")["cluster_state"] == "ok")
        board = await Board.open(server.url)
        with pytest.raises(BoardUnavailable, match="cluster mode"):
            await board.try_scripts()
        await board.close()


async def test_scripts_touch_only_the_keys_that_they_declare(redis_url, monkeypatch):
    """As Dragonfly and some managed servers insist."""
    strict = """
        local real, declared = redis, {}
        for _, key in ipairs(KEYS) do declared[key] = true end
        local redis = {call = function(name, ...)
          local touched = name == "DEL" and {...} or {(...)}
          for _, key in ipairs(name == "PUBLISH" and {} or touched) do assert(declared[key], "undeclared " .. key) end
          return real.call(name, ...)
        end}
    """
    source = connection._source
    monkeypatch.setattr(connection, "_source", lambda script: strict + source(script))
    async with Pressroom({"PRESSROOM_REDIS_URL": redis_url}) as press:
        job = await press.submit(submission(10))
        await press.board.apply(job, events.Claim({"plan": "token"}))
        leases = [Lease(job, "plan", "token"), Lease("gone", "plan", "lost")]
        assert await Presence(press.board).beat(Member("planner", "", False, "me"), leases) == {"lost"}
        await press.board.try_scripts()
        await press.delete(job)
        assert await press.board.redis.call("KEYS", "pressroom:file:*") == []
        with pytest.raises(ResponseError, match="undeclared"):
            await press.board.redis.run("commit", [], [0, 2, "DEL", "other"])
