"""Pressroom as a user runs it: real commands and real agent processes, with settings of their own."""

import json
import os
import subprocess
import sys
from pathlib import Path

from pressroom_agents.runtime.environment import PREFIXES
from specs.names import ROLES

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "pressroom"]


class Studio:
    """Keyword arguments are settings: `Studio(folder, PRESSROOM_MODEL="m")`. Leaving it stops what it started."""

    def __init__(self, folder, **settings):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        outside = {k: v for k, v in os.environ.items() if not k.startswith(PREFIXES)}
        outside.pop("PYTHONDONTWRITEBYTECODE", None)  # or each of hundreds of processes compiles the whole project
        self.env = {**outside, "PRESSROOM_HOME": str(self.folder / "home"), **{k: str(v) for k, v in settings.items()}}
        self.agents = {}  # role -> its newest process
        self._started = []

    @classmethod
    def with_model(cls, folder, server, **settings):
        return cls(folder, PRESSROOM_MODEL="simulated", OPENAI_BASE_URL=server.url, **settings)

    def run(self, *arguments, code=0, **settings):
        """`pressroom ARGUMENTS`, to its end."""
        command, env = [*COMMAND, *map(str, arguments)], self.env | settings
        done = subprocess.run(command, cwd=self.folder, env=env, capture_output=True, text=True, timeout=150)
        assert done.returncode == code, f"exit {done.returncode}\n{done.stdout}\n{done.stderr}"
        assert "Traceback" not in done.stderr
        return done

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--json", **options).stdout)

    def start(self, *arguments, **settings):
        """`pressroom ARGUMENTS`, in the background."""
        return self.spawn([*COMMAND, *map(str, arguments)], **settings)

    def start_agent(self, role, *options):
        self.agents[role] = self.spawn([sys.executable, str(ROOT / "run_agent.py"), role, *options])
        return self.agents[role]

    def start_agents(self, *options):
        for role in ROLES:
            self.start_agent(role, *options)
        return self

    def spawn(self, command, **settings):
        with (self.folder / "log").open("a") as log:
            process = subprocess.Popen(command, cwd=self.folder, env=self.env | settings, stdout=log, stderr=log)
        self._started.append(process)
        return process

    @property
    def log(self):
        """What everything started in the background has printed."""
        return (self.folder / "log").read_text()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self._started:
            process.terminate()
        for process in self._started:
            try:
                process.wait(10)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()
