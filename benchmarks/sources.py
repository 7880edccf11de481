"""How long sources take to read and index, in each format and language, and how that grows with their size.

    python -m benchmarks.sources [--pages 500] [--times 10] [FORMAT ...]

The text is generated from a seed. A page is 450 English words or 900 Chinese characters, with a table on every
fifth, or 50 rows of five cells. Sources come as files of 100 pages. Times are CPU seconds in a fresh process.
Exits with 1 if 500 pages take 10 s, or if a larger set takes over 1.2 times its share.
"""

import argparse
import multiprocessing
import random
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import accumulate, pairwise
from string import ascii_lowercase

from pressroom_agents.sources.document import Document
from pressroom_agents.sources.library import Library
from pressroom_agents.sources.read import read
from tests.support.source_files import DOCUMENTS, TABLES, Title

PAGES_A_FILE = 100
SECONDS_A_PAGE = 10 / 500


class Author:
    """Draws words as often as a language does: the nth commonest about 1/n of the time."""

    def __init__(self, language: str) -> None:
        self.random, self.english = random.Random(1), language == "en"
        common = bytes(b for lead in range(0xA4, 0xB8) for trail in range(0xA1, 0xFF) for b in (lead, trail))
        letters, lengths = (ascii_lowercase, (3, 8)) if self.english else (common.decode("big5"), (1, 3))
        self.words = ["".join(self.random.choices(letters, k=self.random.randint(*lengths))) for _ in range(20_000)]
        self.weights = list(accumulate(1 / rank for rank in range(1, len(self.words) + 1)))

    def phrase(self, length: int) -> str:
        words = self.random.choices(self.words, cum_weights=self.weights, k=length)
        return (" " * self.english).join(words).capitalize()

    def paragraph(self) -> str:
        shape = "{} {:,} {}. " if self.english else "{}{:,}{}。"
        drawn = ((self.phrase(12), self.random.randrange(9999), self.phrase(5).lower()) for _ in range(5))
        return "".join(shape.format(*each) for each in drawn).strip()

    def rows(self, count: int) -> list[list[str]]:
        header = (
            ["Name", "Date", "Units", "Price", "Share"] if self.english else ["名稱", "日期", "數量", "價格", "比率"]
        )
        draw = self.random.randrange
        return [header] + [
            [
                self.phrase(2),
                f"20{draw(10, 26)}-0{draw(1, 10)}-{draw(10, 29)}",
                f"{draw(10**5):,}",
                f"${draw(999)}.50",
                f"{draw(99)}%",
            ]
            for _ in range(count)
        ]

    def file(self, suffix: str) -> bytes:
        if suffix in TABLES:
            return TABLES[suffix](self.rows(50 * PAGES_A_FILE))
        parts = []
        for page in range(PAGES_A_FILE):
            parts += [Title(self.phrase(3)), *(self.paragraph() for _ in range(5)), *[self.rows(5)] * (page % 5 == 0)]
        return DOCUMENTS[suffix](parts)


def measure(files: list[tuple[str, bytes]], query: str) -> tuple[float, float, float, float]:
    """Seconds to read, to index, to come back from JSON as a Library, and to search."""
    marks = [time.process_time()]
    stored = [read(name, data).model_dump_json() for name, data in files]
    marks.append(time.process_time())
    library = Library(map(Document.model_validate_json, stored))
    marks.append(time.process_time())
    for _ in range(2):
        assert library.search(query, 20)
        marks.append(time.process_time())
    reading, loading, indexing, searching = (end - start for start, end in pairwise(marks))
    return reading, indexing, loading, searching


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("formats", nargs="*", default=[*DOCUMENTS, *TABLES])
    parser.add_argument("--pages", type=int, default=500)
    parser.add_argument("--times", type=int, default=1, help="also measure this many times the pages")
    options, passed = parser.parse_args(), True
    print("format language  pages   read  index reload  total  search")
    for suffix in options.formats:
        for language in ("en", "zh-TW"):
            author, totals = Author(language), []
            written = [author.file(suffix) for _ in range(max(1, options.pages // PAGES_A_FILE))]
            for times in sorted({1, options.times}):
                files = [(f"part-{number}.{suffix}", data) for number, data in enumerate(written * times)]
                with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
                    *steps, search = pool.submit(measure, files, " ".join(author.words[20:23])).result()
                totals.append(sum(steps) / (pages := len(files) * PAGES_A_FILE))
                shown = " ".join(f"{seconds:6.2f}" for seconds in [*steps, sum(steps)])
                print(f"{suffix:6} {language:8} {pages:6} {shown} {search:7.3f}", flush=True)
            passed &= totals[0] < SECONDS_A_PAGE and totals[-1] <= 1.2 * totals[0]
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
