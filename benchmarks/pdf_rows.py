"""How many rows of the tables in a folder of PDFs come out whole.

    python -m benchmarks.pdf_rows FOLDER

FOLDER/rows.json lists, by file name, each row as its label and then its figures. A row is whole when one row that was
`pressroom read --json` prints holds the label and each figure as a cell, in order, equal but for white space. Exits
with 1 below 97%.
"""

import argparse
import json
import sys
import time
from pathlib import Path

from pressroom.taken import taken_from

TARGET = 0.97


def plain(text: str) -> str:
    return "".join(text.split())


def is_whole(wanted: list[str], row: list[str]) -> bool:
    cells = iter(row)
    return all(cell in cells for cell in wanted)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    whole = count = 0
    started = time.process_time()
    for name, wanted in json.loads((folder / "rows.json").read_text()).items():
        tables = taken_from(folder / name)["tables"]
        rows = [list(map(plain, row)) for table in tables for row in table["rows"]]
        whole += sum(any(is_whole(list(map(plain, each)), row) for row in rows) for each in wanted)
        count += len(wanted)
    print(f"{whole} of {count} rows are whole ({whole / count:.1%}), in {time.process_time() - started:.1f} s of CPU.")
    sys.exit(whole / count < TARGET)


if __name__ == "__main__":
    main()
