"""How many planted numbers `pressroom check` catches, and how often it raises a false alarm.

    python benchmarks/number_cases.py CASES.jsonl [--show]

A case has `language`, `source`, `draft`, `kind` (clean, changed or swapped) and, unless clean, `wrong`.
Cases are halved by a hash of their source. `--show` prints the misses of the tuning half, never of the other.
"""

import argparse
import json
import re
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from pressroom.checking import check
from specs.brief import digest
from specs.verdict import Problem

Case = dict[str, Any]
FIGURE = re.compile(r"\d+(?:[.,]\d+)*")


def half(case: Case) -> str:
    return "held out" if int(digest(case["source"].encode())[:2], 16) % 2 else "tuning"


def checked(case: Case) -> list[Problem]:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "source.txt")
        source.write_text(case["source"], encoding="utf-8")
        return check(case["draft"], [source])


def passes(case: Case, problems: list[Problem]) -> bool:
    quotes = [problem.quote for problem in problems if problem.kind == "number"]
    return not quotes if case["kind"] == "clean" else any(FIGURE.findall(quote) == [case["wrong"]] for quote in quotes)


def measure(cases: list[Case], show: bool) -> None:
    total, flagged = Counter[tuple[str, str, str]](), Counter[tuple[str, str, str]]()
    for case in cases:
        problems = checked(case)
        passed = passes(case, problems)
        for part in (half(case), "both"):
            total[part, case["language"], case["kind"]] += 1
            flagged[part, case["language"], case["kind"]] += passed != (case["kind"] == "clean")
        if show and not passed and half(case) == "tuning":
            print(f"{case['kind']} {case.get('wrong', '')}: {case['draft']}")
            print("".join(f"    {problem.note}\n" for problem in problems if problem.kind == "number"), end="")
    for part, language in sorted({key[:2] for key in total}):
        keys = [(part, language, kind) for kind in ("changed", "swapped", "clean")]
        cells = [f"{flagged[key] / max(1, total[key]):.1%} ({flagged[key]}/{total[key]})" for key in keys]
        print(f"| {part} | {language} | {' | '.join(cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    cases = [json.loads(line) for line in options.cases.read_text(encoding="utf-8").splitlines() if line.strip()]
    print("| Half | Language | Changed, caught | Swapped, caught | Clean, false alarm |\n" + "|---" * 5 + "|")
    measure(cases, options.show)


if __name__ == "__main__":
    main()
