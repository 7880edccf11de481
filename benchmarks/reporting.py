"""What the benchmarks share."""

import json
import re
from pathlib import Path


def peak_megabytes(pid):
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def report(figures, targets, as_json):
    """A target is the most that a figure should be."""
    rounded = {name: round(value, 3) for name, value in figures.items()}
    if as_json:
        print(json.dumps(rounded, indent=2))
        return
    for name, value in rounded.items():
        verdict = f"{'within' if value <= targets[name] else 'OVER'} {targets[name]}" if name in targets else ""
        print(f"{name:<28}{value:>10}  {verdict}")
