"""The memory of `pressroom serve` with its four agents, which is what render.yaml runs in one service.

    python -m benchmarks.memory [--json]

It downloads the cut-out model. Redis is left out, as on Render it is a service of its own.
"""

import json
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from urllib.request import Request, urlopen

import psutil
from PIL import Image, ImageDraw

from benchmarks.reporting import report
from tests.support import ferry
from tests.support.newsroom import Newsroom
from tests.support.openai_server import OpenAIServer
from tests.support.redis_server import RedisServer, free_port, until
from tests.support.studio import Studio

JOBS = 4
PHOTO = (4000, 3000)
TOKEN = "a-token-for-this-benchmark-only"
AS_IN_THE_IMAGE = {"MALLOC_MMAP_THRESHOLD_": 1048576}
TARGETS = {"with_cut_out_mb": 2048}


def megabytes(server):
    """Proportional, so that a library that several processes share counts once."""
    total = 0
    for process in (server, *server.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total / 2**20


def peak_until_accepted(studio, server, jobs):
    peak, reports = 0, [studio.folder / "outbox" / job / "report.json" for job in jobs]
    while not all(path.exists() for path in reports):
        peak = max(peak, megabytes(server))
        time.sleep(0.02)
    for path in reports:
        made = json.loads(path.read_text())
        assert made["outcome"] == "accepted", made
    return peak


def write_photo_brief(folder):
    photo = Image.new("RGB", PHOTO, "tan")
    ImageDraw.Draw(photo).ellipse((1200, 700, 2800, 2400), "navy")
    photo.save(folder / "ball.jpg")
    (brief := folder / "photo.md").write_text("---\nimages: ball.jpg\n---\nDon't redraw it. Put it on white.\n")
    return brief


def measure(studio):
    port = free_port()
    server = psutil.Process(studio.start("serve", "--port", port, PRESSROOM_TOKEN=TOKEN).pid)
    until(lambda: studio.log.count("watching the board") == 4)
    briefs = [ferry.write_brief(studio.folder / str(n), sections=6, words=1200, variant=n + 1) for n in range(JOBS)]
    jobs = [studio.run("submit", brief).stdout.strip() for brief in briefs]
    articles = peak_until_accepted(studio, server, jobs)
    for format in ("pdf", "docx"):
        url = f"http://127.0.0.1:{port}/api/jobs/{jobs[0]}/download/{format}"
        urlopen(Request(url, headers={"Authorization": f"Bearer {TOKEN}"})).read()
    articles = max(articles, megabytes(server))
    photo = studio.run("submit", write_photo_brief(studio.folder), PRESSROOM_MODEL="").stdout.strip()
    return {"articles_mb": articles, "with_cut_out_mb": peak_until_accepted(studio, server, [photo])}


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        RedisServer() as redis,
        OpenAIServer(Newsroom()) as model,
        Studio.with_model(Path(folder), model, PRESSROOM_REDIS_URL=redis.url, **AS_IN_THE_IMAGE) as studio,
    ):
        report(measure(studio), TARGETS, "--json" in sys.argv)


if __name__ == "__main__":
    main()
