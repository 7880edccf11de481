"""Works out a workbook's formulas where the program that wrote it did not.

It runs in a process of its own, because a long chain of formulas can exhaust the engine's stack or its time.
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

_SECONDS = 30


def calculated(data: bytes) -> bytes | None:
    """The workbook with its results, or None if they could not be worked out."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "book.xlsx")
        path.write_bytes(data)
        try:
            command = [sys.executable, "-P", __file__, str(path)]
            subprocess.run(command, capture_output=True, timeout=_SECONDS, check=True)
        except subprocess.SubprocessError:
            return None
        return path.read_bytes()


if __name__ == "__main__":
    import ironcalc

    model = ironcalc.load_from_xlsx(sys.argv[1], "en", "UTC")
    model.evaluate()
    Path(sys.argv[1]).write_bytes(model.to_xlsx())
