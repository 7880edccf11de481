"""A Dockerfile's steps, carried out in a clean Debian root with no Docker engine. It needs root and debootstrap."""

import json
import os
import pwd
import shlex
import shutil
import subprocess
from pathlib import Path
from string import Template

BASE_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
# How this machine reaches its packages. As with a build argument, the finished image is not told.
NETWORK = ("http_proxy", "https_proxy", "no_proxy", "PIP_INDEX_URL", "PIP_DEFAULT_TIMEOUT")
CERTIFICATES = "/run/host-certificates.crt"
# The mounts are in a namespace of their own, so they end with the command and can never be deleted through the root.
MOUNTS = 'mount -t proc proc "$0/proc" && mount -t tmpfs tmpfs "$0/dev/shm" && exec "$@"'


class NoBase(Exception):
    """This machine cannot make or enter a Debian root, which says nothing about the Dockerfile."""


def instructions(dockerfile):
    lines = [line for line in dockerfile.read_text().splitlines() if not line.lstrip().startswith("#")]
    joined = "\n".join(lines).replace("\\\n", " ")
    return [line.split(None, 1) for line in joined.splitlines() if line.strip()]


class Image:
    def __init__(self, root, context):
        self.root, self._context = root, context
        self._env = {"PATH": BASE_PATH, "HOME": "/root"}
        self._folder, self._user, self._entrypoint = "/", "0", []

    def build(self):
        steps = {
            "FROM": self._from,
            "RUN": self._run,
            "ENV": self._set_env,
            "WORKDIR": self._set_folder,
            "COPY": self._copy,
            "USER": self._set_user,
            "ENTRYPOINT": self._set_entrypoint,
            "CMD": json.loads,
        }
        for name, argument in instructions(self._context / "Dockerfile"):
            print(name, " ".join(argument.split())[:100], flush=True)
            steps[name](argument)

    def command(self, *words, **env):
        """What `docker run IMAGE words…` would start."""
        return self._inside([*self._entrypoint, *words], env)

    def _inside(self, words, env):
        settings = [f"{name}={value}" for name, value in (self._env | env).items()]
        isolated = ["unshare", "--mount", "--pid", "--fork", "--kill-child", "sh", "-c", MOUNTS, self.root]
        chroot = ["chroot", f"--userspec={self._user}:{self._user}", self.root]
        return [*isolated, *chroot, "/usr/bin/env", "-i", f"--chdir={self._folder}", *settings, *words]

    def _from(self, base):
        suite = base.removeprefix("debian:").removesuffix("-slim")
        try:
            _quietly(["debootstrap", "--variant=minbase", suite, self.root])
            for name in ("etc/hosts", "etc/resolv.conf"):
                shutil.copy(Path("/", name), self.root / name)
            _quietly(self._inside(["true"], {}))
            _quietly(self._inside(["apt-get", "update", "--error-on=any"], self._network()))
        except (OSError, RuntimeError) as error:
            raise NoBase(str(error)) from None

    def _network(self):
        env = {name: os.environ[name] for name in NETWORK if name in os.environ}
        if certificates := os.environ.get("PIP_CERT"):
            shutil.copy(certificates, self.root / CERTIFICATES.lstrip("/"))
            env["PIP_CERT"] = CERTIFICATES
        return env

    def _run(self, script):
        _quietly(self._inside(["sh", "-c", script], self._network()))

    def _set_env(self, pairs):
        for pair in shlex.split(pairs):
            name, _, value = pair.partition("=")
            self._env[name] = Template(value).substitute(self._env)

    def _set_folder(self, folder):
        self._folder = folder
        (self.root / folder.lstrip("/")).mkdir(parents=True, exist_ok=True)

    def _copy(self, argument):
        *sources, destination = shlex.split(argument)
        target = self.root / self._folder.lstrip("/") / destination
        allowed = (self._context / ".dockerignore").read_text().splitlines()
        for source in sources:
            assert f"!{source}" in allowed, f".dockerignore keeps {source} out of the build"
            if (self._context / source).is_dir():
                shutil.copytree(self._context / source, target, ignore=shutil.ignore_patterns("__pycache__"))
            else:
                shutil.copy(self._context / source, target)

    def _set_user(self, user):
        self._user = user
        accounts = [pwd.struct_passwd(line.split(":")) for line in (self.root / "etc/passwd").read_text().splitlines()]
        self._env["HOME"] = next(account.pw_dir for account in accounts if account.pw_uid == user)

    def _set_entrypoint(self, words):
        self._entrypoint = json.loads(words)


def _quietly(command):
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    if done.returncode:
        raise RuntimeError(f"{shlex.join(map(str, command[-3:]))} failed:\n{done.stdout[-4000:]}")
