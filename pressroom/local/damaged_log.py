"""Setting aside the end of the embedded board's log, where a power cut has left it unreadable."""

import mmap
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

from pressroom.local.redis_program import redis_program

_SOUND_UP_TO = re.compile(r"ok_up_to=(\d+)")
_JOB_KEY = re.compile(rb"pressroom:job:(\w+):")
_NOT_ZERO = re.compile(rb"[^\0]")


def set_aside_damage(folder: Path) -> str | None:
    """What was lost, or None if the log's end is not at fault. No server may be running."""
    log = _newest_log(folder)
    if not log or (sound := _sound_bytes(log)) is None or sound >= log.stat().st_size:
        return None
    aside = folder / f"damaged-{time.strftime('%Y%m%d-%H%M%S')}.aof"
    with log.open("r+b") as damaged, aside.open("xb") as kept:
        damaged.seek(sound)
        shutil.copyfileobj(damaged, kept)
        kept.flush()
        os.fsync(kept.fileno())
        damaged.truncate(sound)
    moved = f"The board's log had a damaged end. Its last {aside.stat().st_size:,} bytes were moved to {aside}."
    return f"{moved} {_what_was_lost(aside)}"


def _newest_log(folder: Path) -> Path | None:
    """Redis 7 lists its files in a manifest, the newest last. Redis 6 has one."""
    manifest = folder / "appendonlydir" / "appendonly.aof.manifest"
    if manifest.exists():
        names = re.findall(r"^file (\S+)", manifest.read_text(errors="replace"), re.M)
        log = manifest.with_name(names[-1]) if names else None
    else:
        log = folder / "appendonly.aof"
    return log if log and log.exists() else None


def _sound_bytes(log: Path) -> int | None:
    """The server's program is also its own checker, when it is run by that name."""
    checked = subprocess.run(
        ["redis-check-aof", str(log)], executable=redis_program(), capture_output=True, stdin=subprocess.DEVNULL
    )
    found = _SOUND_UP_TO.search(checked.stdout.decode(errors="replace"))
    return int(found[1]) if found else None


def _what_was_lost(aside: Path) -> str:
    with aside.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as tail:
        jobs = sorted({job.decode() for job in _JOB_KEY.findall(tail)})
        blank = not _NOT_ZERO.search(tail)
    if jobs:
        return f"The last changes to these jobs were lost: {', '.join(jobs)}."
    if blank:
        return "They were blank, so whatever was being written when the machine stopped was lost."
    return "They name no job, but the last changes to the board may have been lost."
