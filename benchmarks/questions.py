"""How often the quote engine shows the answer to a question, and how often it is sure without it.

    python benchmarks/questions.py QUESTIONS.json [--show]

The file has `files` (name: text) and `questions`, each with a `question` and an `answer`, which is null if the files
lack it. Questions are halved by a hash. `--show` prints the misses of the tuning half, never of the other.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from pressroom_agents.language.words import language_of
from pressroom_agents.quote.planning.engine import outline
from pressroom_agents.quote.writing.engine import compose
from pressroom_agents.runtime.outline import Assignment
from pressroom_agents.sources.library import Library
from pressroom_agents.sources.read import read
from specs.brief import digest
from specs.contract import Contract

PASSAGES = 3  # that count as shown


def half(question: str) -> str:
    return "held out" if int(digest(question.encode())[:2], 16) % 2 else "tuning"


def ask(question: str, library: Library) -> tuple[list[str], bool]:
    """The passages shown, and whether nothing stands in the way of accepting them."""
    contract = Contract(request=question, kind="fact", language=language_of(question), words=60)
    planned = outline(Assignment(contract, library))
    texts = [compose(draft.spec, contract, [], set(), library) for draft in planned.sections]
    return [fact.text for text in texts for fact in text.facts], not planned.unmet


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions", type=Path)
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    given = json.loads(options.questions.read_text(encoding="utf-8"))
    library = Library(read(name, text.encode()) for name, text in given["files"].items())
    counts = {"tuning": Counter[str](), "held out": Counter[str]()}
    for case in given["questions"]:
        question, answer = case["question"], case["answer"]
        passages, accepted = ask(question, library)
        shown = answer is not None and answer in " ".join(passages[:PASSAGES])
        count = counts[half(question)]
        if answer is None:
            count.update({"unanswerable": 1, "accepted anyway": int(accepted)})
        else:
            count.update({"answerable": 1, "shown": int(shown)})
            count["accepted with it" if shown else "accepted without it"] += accepted
        if options.show and half(question) == "tuning" and not shown and (accepted or answer):
            print(f"{'ACCEPTED' if accepted else 'missed'}: {question} -> {answer}", *passages, sep="\n    ")
    for name, count in counts.items():
        shares = [f"{key} {count[key]}" for key in ("shown", "accepted with it", "accepted without it")]
        print(f"{name}: of {count['answerable']} answerable, {', '.join(shares)}", end="; ")
        print(f"of {count['unanswerable']} unanswerable, accepted {count['accepted anyway']}")


if __name__ == "__main__":
    main()
