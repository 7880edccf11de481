"""How many planted numbers the checks catch, and how often they raise a false alarm.

    python benchmarks/number_cases.py CASES.jsonl [--show]

A case has `language`, `source`, `draft`, `kind` (clean, changed or swapped) and, unless clean, `wrong`.
Cases are halved by a hash of their source. `--show` prints the misses of the tuning half, never of the other.
"""

import argparse
import json
import re
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pressroom.checking import check
from pressroom_agents.checks.article import check_article
from pressroom_agents.language.words import sentences, terms
from pressroom_agents.markdown.markup import cite, escape
from pressroom_agents.sources.read import read
from specs.article import Article, Section
from specs.brief import digest
from specs.contract import Contract
from specs.fact import Fact
from specs.section import SectionSpec
from specs.text import Text
from specs.verdict import Problem

Case = dict[str, Any]
FIGURE = re.compile(r"\d+(?:[.,]\d+)*")


def half(case: Case) -> str:
    return "held out" if int(digest(case["source"].encode())[:2], 16) % 2 else "tuning"


def uncited(case: Case, _: str) -> list[Problem]:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "source.txt")
        source.write_text(case["source"], encoding="utf-8")
        return check(case["draft"], [source])


def cited(case: Case, clean: str) -> list[Problem]:
    """The sentence cites what bears out its faultless form, as a writer who miscopies a number would."""
    facts = read("source.txt", case["source"].encode()).facts
    return review(case, supporting(clean, facts), facts)


def all_cited(case: Case, _: str) -> list[Problem]:
    facts = read("source.txt", case["source"].encode()).facts
    return review(case, facts, facts)


def supporting(sentence: str, facts: list[Fact]) -> list[Fact]:
    """The fact with most of the sentence's words, then others while they add one of its numbers or three words."""
    missing, chosen = set(terms(sentence)), list[Fact]()
    while facts:
        gains = [missing.intersection(terms(fact.text)) for fact in facts]
        worth = [sum(3 if term[0].isdigit() else 1 for term in gain) for gain in gains]
        best = worth.index(max(worth))
        if chosen and worth[best] < 3:
            break
        chosen.append(facts[best])
        missing -= gains[best]
    return chosen


def review(case: Case, facts: list[Fact], given: list[Fact]) -> list[Problem]:
    markers = "".join(cite(fact.id) for fact in facts)
    markdown = " ".join(escape(case["draft"][start:end]) + markers for start, end in sentences(case["draft"]))
    spec = SectionSpec(heading="", goal="", words=0, facts=given)
    section = Section(id="s1", heading="", spec=spec, text=Text(markdown=markdown, facts=facts))
    language = case["language"]
    article = Article(job="", title="", language=language, kind="fact", engine="model", created=0, sections=[section])
    return check_article(article, Contract(request="", kind="fact", language=language, words=0))


def passes(case: Case, problems: list[Problem]) -> bool:
    quotes = [problem.quote for problem in problems if problem.kind == "number"]
    return not quotes if case["kind"] == "clean" else any(FIGURE.findall(quote) == [case["wrong"]] for quote in quotes)


def measure(cases: list[Case], path: Callable[[Case, str], list[Problem]], show: bool) -> None:
    clean = {(c["source"], FIGURE.sub("", c["draft"])): c["draft"] for c in cases if c["kind"] == "clean"}
    total, flagged = Counter[tuple[str, str, str]](), Counter[tuple[str, str, str]]()
    for case in cases:
        problems = path(case, clean.get((case["source"], FIGURE.sub("", case["draft"]))) or case["draft"])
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
        print(f"| {path.__name__} | {part} | {language} | {' | '.join(cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    cases = [json.loads(line) for line in options.cases.read_text(encoding="utf-8").splitlines() if line.strip()]
    print("| Path | Half | Language | Changed, caught | Swapped, caught | Clean, false alarm |\n" + "|---" * 6 + "|")
    for path in (uncited, cited, all_cited):
        measure(cases, path, options.show)


if __name__ == "__main__":
    main()
