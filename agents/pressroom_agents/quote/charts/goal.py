"""The chart that code chooses for a table, from its goal."""

import re
from collections.abc import Sequence

from pressroom_agents.language.words import terms
from pressroom_agents.quote.charts import table_shape
from pressroom_agents.quote.charts.choice import Choice
from pressroom_agents.quote.figure_notes import years_in
from specs.fact import Table
from specs.figure import Mark

_CODE = re.compile(r"(?i)(?<![a-z])(?:id|code|sku|index|rank|no\.?)$|^#$|[編代序]號|代碼|排名|名次")
_ASIDE = re.compile(
    rf"{_CODE.pattern}|(?<![a-z])(?:unc|uncertainty|error|std|stdev|sd|se|deviation|ci|lat|latitude|lon|longitude)$"
    r"|^(?:uncertainty|std|standard error|confidence)\b|^(?:grand )?total$|誤差|不確定|標準差|[經緯]度|^[合總小]計$"
)
_MOST_UNASKED = 4


def choose(table: Table, goal: str) -> Choice:
    x = _axis(table, goal)
    marks = re.findall(r"(?i)\b(line|bar|column)[- ](?:chart|graph|plot)|(折線|[長直橫]條|柱狀)圖", goal)
    mark: Mark | None = None if len(marks) != 1 else "line" if "".join(marks[0]).lower() in ("line", "折線") else "bar"
    return Choice(x, _columns(table, x, goal), mark, years=years_in(goal), keep=_rows(table, goal))


def named(names: Sequence[str], words: str) -> list[int]:
    """The names that the words single out, by what each does not share with all the others."""
    said, own = set(terms(words)), [set(terms(name)) for name in names]
    shared = set.intersection(*own) if len(own) > 1 else set()
    return [n for n, each in enumerate(own) if (hits := len((each - shared) & said)) and hits * 2 >= len(each - shared)]


def _axis(table: Table, goal: str) -> int:
    """The column that names the rows, unless it repeats and time does the naming, or the goal says "by" another."""
    keys = [n for n, column in enumerate(table.columns) if column.kind != "number"]
    for by in re.findall(r"(?i)\b(?:by|per|each) (\w+)|[各每](..)", goal):
        for n in keys:
            if "".join(by) and terms("".join(by)) == terms(table.columns[n].name) and not _repeats(table, n):
                return n
    times = (n for n in keys if table_shape.is_time(table, n) and not table_shape.is_part_of_year(table, n))
    if _repeats(table, table.label):
        return next(times, table.label)
    names = (n for n in keys if table.columns[n].kind == "text" and not _is_code(table, n) and not _repeats(table, n))
    return next(names, table.label) if _is_code(table, table.label) else table.label


def _is_code(table: Table, column: int) -> bool:
    """An id or a rank names a row, but tells a reader nothing."""
    return bool(_CODE.search(table.columns[column].name))


def _repeats(table: Table, column: int) -> bool:
    cells = [row.cells[column] for _, row in table_shape.data_rows(table)]
    return len(set(cells)) < len(cells)


def _columns(table: Table, x: int, goal: str) -> list[int]:
    found = table_shape.value_columns(table, x)
    found = [
        n for n in found if not table_shape.is_counter(table, n) and not table_shape.is_part_of_year(table, n)
    ] or found
    asked = [found[n] for n in named([table.columns[n].name for n in found], goal)]
    asked = [n for n in asked if f"({table.columns[n].name};" in goal] or asked  # the planner's own choice
    main = [n for n in found if not _ASIDE.search(table.columns[n].name)] or found
    periods = [n for n in main if table_shape.are_periods([table.columns[n].name])]
    if table_shape.runs_across(table, x, periods):
        one_year = len(asked) == 1 and years_in(goal) == (None, None)
        return asked if one_year else periods
    if table_shape.is_comparison(table, x, main):
        return asked if len(asked) > 1 else main
    numbers = [n for n in main if table.columns[n].kind == "number"] or main
    described = [numbers[n] for n in named([table.columns[n].description for n in numbers], goal)]
    return asked or described or (numbers if len(numbers) <= _MOST_UNASKED else numbers[:1])


def _rows(table: Table, goal: str) -> list[str]:
    """Out of many countries or products, those that the goal names."""
    said, found = set(terms(goal)), []
    for n, column in enumerate(table.columns):
        cells = dict.fromkeys(row.cells[n] for _, row in table_shape.data_rows(table)) if column.kind == "text" else {}
        picked = [cell for cell in cells if (own := set(terms(cell))) and own <= said]
        grouping = len(cells) < len(table.rows) / 2
        if picked and (grouping or (len(cells) > 8 and len(picked) > 1)):
            found += picked
    return found
