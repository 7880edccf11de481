"""`python -m tests.image`, as root: builds the image with no Docker engine, and runs jobs in it as its own user."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image as Picture
from PIL import ImageDraw

from pressroom_agents.formats.export import FORMATS
from tests.image.replay import Image, NoBase
from tests.support import ferry
from tests.support.newsroom import Newsroom
from tests.support.openai_server import OpenAIServer
from tests.support.studio import ROOT

NO_BASE = 77  # the exit code by which test runners say "skipped"
SECONDS = 600
PHOTO_BRIEF = "---\nimages: cup.png\nmask: mask.png\n---\nDon't redraw the cup. Put it on light grey, with a shadow.\n"


def pressroom(image, *words, **env):
    command = image.command("pressroom", *words, **env)
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=SECONDS)
    assert done.returncode == 0, f"pressroom {' '.join(words)} gave {done.returncode}:\n{done.stdout}\n{done.stderr}"
    return done.stdout


def branching(request, usual):
    return usual | {"chains": ["a>b>d>e", "a>c>d"]}


def write_briefs(folder):
    ferry.write_brief(folder / "ferry")
    shutil.copytree(ROOT / "examples/chinese", folder / "chinese")
    (folder / "photo").mkdir()
    (folder / "photo/brief.md").write_text(PHOTO_BRIEF)
    for name, mode, ground, subject in (("cup", "RGB", "tan", "navy"), ("mask", "L", 0, 255)):
        picture = Picture.new(mode, (640, 480), ground)
        ImageDraw.Draw(picture).ellipse((200, 120, 440, 380), subject)
        picture.save(folder / f"photo/{name}.png")


def run_jobs(image):
    print(pressroom(image, "doctor"))
    write_briefs(image.root / "briefs")
    with OpenAIServer(Newsroom(Chains=branching)) as server:
        model = {"PRESSROOM_MODEL": "simulated", "OPENAI_BASE_URL": server.url}
        jobs = [("ferry", model, {"chart", "diagram"}), ("chinese", {}, {"chart"}), ("photo", {}, {"composite"})]
        for name, env, methods in jobs:
            report = json.loads(pressroom(image, "run", f"/briefs/{name}/brief.md", "--json", **env))
            made = {figure["method"] for section in report["sections"] for figure in section["figures"]}
            assert made >= methods, f"{name} has only {made}"
            for format in FORMATS:
                pressroom(image, "export", report["job"], "--to", format, "--out", f"outbox/{name}-{format}")
                written = (image.root / f"app/outbox/{name}-{format}").rglob("*.*")
                assert any(path.stat().st_size for path in written), f"{name} has no {format}"
            print(f"{name}: {report['outcome']}, with {', '.join(sorted(made))}, in {len(FORMATS)} formats", flush=True)


def main():
    with tempfile.TemporaryDirectory(prefix="pressroom-image-") as folder:
        image = Image(Path(folder, "root"), ROOT)
        try:
            image.build()
        except NoBase as error:
            print(f"The image was NOT tried, as no Debian root can be made here: {error}")
            return NO_BASE
        run_jobs(image)
    return 0


if __name__ == "__main__":
    sys.exit(main())
