"""Input past a stated limit is refused at once, by a process that could not hold it."""

import struct
import subprocess
import zipfile
import zlib

import pytest
from PIL.PngImagePlugin import putchunk

from specs import limits
from tests.support.studio import COMMAND, Studio

CAP_KB = 900_000  # of address space


def sparse(path, size):
    with path.open("wb") as file:
        file.truncate(size)
    return path.name


def bomb(folder):
    with zipfile.ZipFile(folder / "bomb.docx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/document.xml", bytes(limits.UNPACKED_BYTES + 1))
    (folder / "draft.md").write_text("It has 3 berths.")
    return ["check", "draft.md", "--source", "bomb.docx"]


def huge_photo(folder):
    side = 30_000
    with (folder / "huge.png").open("wb") as file:  # by its chunks, since Pillow would hold every pixel to save it
        file.write(b"\x89PNG\r\n\x1a\n")
        putchunk(file, b"IHDR", struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0))
        putchunk(file, b"IDAT", zlib.compress(bytes(side * (side // 8 + 1)), 1))
        putchunk(file, b"IEND")
    return ["submit", "--request", "Make the background white.", "--image", "huge.png"]


CASES = {
    "brief": (lambda folder: ["submit", sparse(folder / "brief.md", 2**32)], "256"),
    "source": (
        lambda folder: ["submit", "--request", "Explain.", "--source", sparse(folder / "a.csv", 2**32)],
        "100 MB",
    ),
    "archive": (bomb, "200 MB"),
    "image": (huge_photo, "64"),
    "outline": (lambda _: ["submit", "--request=---\nsections: 100000\n---\nExplain."], "60"),
}


@pytest.mark.parametrize(("arguments", "limit"), CASES.values(), ids=CASES)
def test_too_much_is_refused_with_the_limit(tmp_path, arguments, limit):
    command = ["bash", "-c", f'ulimit -v {CAP_KB} 2>/dev/null; exec "$@"', "-", *COMMAND, *arguments(tmp_path)]
    done = subprocess.run(command, env=Studio(tmp_path).env, capture_output=True, text=True)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, limit in line) == (2, True), line
