"""How long a large table takes to be ready to query, in each format, and how that grows with its size.

    python -m benchmarks.large_tables [--cells 5000000] [--keep FOLDER] [FORMAT ...]

The table is generated from a seed, and has ten columns: an id, a date, three of text, four of plain numbers, and
prices written as "$1,234.50". Each size is read and queried once in a fresh process, imports included.
Exits with 1 if it takes over 10 s or 1 GB, or over twelve times as much as a tenth of it.
"""

import argparse
import csv
import multiprocessing
import random
import resource
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

HEADINGS = ["Order ID", "Date", "Region", "Product", "Customer", "Units", "Weight (kg)", "Discount", "Stock", "Price"]
REGIONS = ["North", "South", "East", "West"]
SQL = "SELECT Region, sum(Units), sum(Price) FROM orders GROUP BY Region"
MOST_SECONDS, MOST_MEGABYTES, MOST_GROWTH = 10, 1000, 12


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float


def orders(cells: int) -> Iterator[list[Any]]:
    draw = random.Random(1)
    for number in range(cells // len(HEADINGS)):
        day = date(2020, 1, 1) + timedelta(draw.randrange(1800))
        texts = [draw.choice(REGIONS), f"Product {draw.randrange(500)}", f"Customer {draw.randrange(50_000)}"]
        plain = [draw.randrange(1, 50), draw.randrange(10**5) / 100, draw.randrange(30) / 100, draw.randrange(10**6)]
        yield [100_000 + number, day, *texts, *plain, draw.randrange(10**7) / 100]


def write_csv(path: Path, cells: int) -> None:
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([HEADINGS])
        csv.writer(file).writerows([*row, f"${price:,.2f}"] for *row, price in orders(cells))


def write_xlsx(path: Path, cells: int) -> None:
    import xlsxwriter

    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
        sheet, money = book.add_worksheet(), book.add_format({"num_format": "$#,##0.00"})
        sheet.write_row(0, 0, HEADINGS)
        for y, (*row, price) in enumerate(orders(cells), 1):
            sheet.write_row(y, 0, row)
            sheet.write_number(y, len(row), price, money)


def write_parquet(path: Path, cells: int) -> None:
    import duckdb

    with TemporaryDirectory() as folder:
        write_csv(Path(folder, "orders.csv"), cells)
        duckdb.read_csv(str(Path(folder, "orders.csv"))).write_parquet(str(path))


WRITERS = {"csv": write_csv, "xlsx": write_xlsx, "parquet": write_parquet}


def measure(path: Path, units: int) -> Cost:
    started, cpu = time.perf_counter(), time.process_time()
    from pressroom_agents.sources.library import Library
    from pressroom_agents.sources.read import read

    result = Library([read(path.name, path.read_bytes())]).queries.run(SQL, len(REGIONS))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
    cost = Cost(time.perf_counter() - started, time.process_time() - cpu, peak)
    assert sum(row.values[1] or 0 for row in result.table.rows) == units
    return cost


def apart(function: Any, *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def cost_of(format: str, cells: int, folder: Path) -> Cost:
    path = folder / str(cells) / f"orders.{format}"
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        apart(WRITERS[format], path, cells)
    cost: Cost = apart(measure, path, sum(row[HEADINGS.index("Units")] for row in orders(cells)))
    size = path.stat().st_size / 1024**2
    print(f"{format:8}{cells:>11,}{size:8.1f}{cost.seconds:9.1f}{cost.cpu:7.1f}{cost.megabytes:9.0f}", flush=True)
    return cost


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("formats", nargs="*", default=list(WRITERS))
    parser.add_argument("--cells", type=int, default=5_000_000)
    parser.add_argument("--keep", type=Path, help="a folder for the generated files, to use again")
    options = parser.parse_args()
    print(f"{'format':8}{'cells':>11}{'MB':>8}{'seconds':>9}{'CPU':>7}{'peak MB':>9}")
    missed = False
    with TemporaryDirectory() as folder:
        for format in options.formats:
            small, large = (cost_of(format, options.cells // n, options.keep or Path(folder)) for n in (10, 1))
            missed |= large.seconds > min(MOST_SECONDS, MOST_GROWTH * small.seconds)
            missed |= large.megabytes > min(MOST_MEGABYTES, MOST_GROWTH * small.megabytes)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
