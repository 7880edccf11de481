"""Parquet."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from pressroom_agents.sources.blocks import Block, Grid, Source
from pressroom_agents.sources.queries.schema import quoted
from pressroom_agents.sources.tabular.grid import grid_or_bulk

_BATCH_CELLS = 100_000


def blocks(source: Source) -> Iterator[Block]:
    settings = {"autoinstall_known_extensions": False, "autoload_known_extensions": False, "threads": 1}
    with TemporaryDirectory() as folder, duckdb.connect(config=dict(settings)) as engine:
        path = Path(folder, "table.parquet")
        path.write_bytes(source.data)
        engine.execute("SET TimeZone = 'UTC'")  # or the same file would read differently on another machine
        table = engine.read_parquet(str(path))
        names, count = table.columns, len(table)
        texts = ", ".join(f"coalesce({quoted(name)}::VARCHAR, '')" for name in names)
        engine.execute(f"SELECT {texts} FROM read_parquet(?)", [str(path)])
        batches = iter(lambda: engine.fetchmany(_BATCH_CELLS // len(names) + 1), [])
        rows = chain([names], chain.from_iterable(batches))
        yield grid_or_bulk(source.name, Grid([], "", decimal="point", headed=True), rows, count * len(names))
