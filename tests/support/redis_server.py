"""A real Redis of a test's own, on loopback."""

import shutil
import socket
import subprocess
import tempfile
import time

import redis

from pressroom.local.redis_program import redis_program


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def until(condition, seconds=120, what="the condition"):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return found


class RedisServer:
    def __init__(self, *options, persistent=False):
        self.folder = tempfile.mkdtemp(prefix="pressroom-redis-")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url, decode_responses=True)
        storage = ["--appendonly", "yes", "--appendfsync", "always"] if persistent else []
        self._options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", "", *storage, *options]

    def start(self):
        command = [redis_program(), *self._options]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        until(self._answers, what="Redis")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def _answers(self):
        try:
            return self.client.ping()
        except redis.AuthenticationError:
            return True
        except redis.ConnectionError:
            return False

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        self.client.close()
        shutil.rmtree(self.folder)
