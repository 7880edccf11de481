"""How `pressroom check` fares on figures that are worked out from a report's table.

    python benchmarks/calculated_cases.py CASES.jsonl [--held-out] [--show]

A case has a `table` (CSV), its `text`, and `drafts` whose `kind` is clean, miscalculated or wrong_row. Cases are halved
by a hash of their table. Some clean drafts have a wrong scale word, so a draft passes if it does with or without it.
"""

import argparse
import json
import re
from collections import Counter
from pathlib import Path

from pressroom_agents.checks.draft import check_draft
from pressroom_agents.sources.library import Library
from pressroom_agents.sources.read import read
from specs.brief import digest
from specs.verdict import Problem

SCALE_WORD = re.compile(r" (?:thousand|million|billion)\.$")


def refusals(draft: str, library: Library) -> list[Problem]:
    found = []
    for wording in dict.fromkeys([draft, SCALE_WORD.sub(".", draft)]):
        found = [problem for problem in check_draft(wording, library) if problem.kind == "number"]
        if not found:
            break
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--held-out", action="store_true", help="measure the half that is never shown")
    parser.add_argument("--show", action="store_true", help="print the misses of the tuning half")
    options = parser.parse_args()
    total, refused = Counter[str](), Counter[str]()
    for line in options.cases.read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        if int(digest(case["table"].encode())[:2], 16) % 2 != options.held_out:
            continue
        library = Library([read("table.csv", case["table"].encode()), read("text.txt", case["text"].encode())])
        for draft in case["drafts"]:
            problems = refusals(draft["draft"], library)
            total[draft["kind"]] += 1
            refused[draft["kind"]] += bool(problems)
            if options.show and not options.held_out and bool(problems) == (draft["kind"] == "clean"):
                name = digest(case["table"].encode())[:5]
                print(name, draft["kind"], draft["draft"], draft["formula"], *(p.reason for p in problems), sep=" | ")
    for kind in sorted(total):
        print(f"{kind}: {refused[kind] / total[kind]:.1%} refused ({refused[kind]}/{total[kind]})")


if __name__ == "__main__":
    main()
