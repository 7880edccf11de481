import pytest

from specs.contract import Rule
from specs.section import ChartSpec
from tests.support.figures import FigureWork, table_of

YEARS = "Year,Litres\n" + "".join(f"{2000 + n},{1_480_000 - n * 65_001}\n" for n in range(20))


@pytest.mark.parametrize(
    ("rule", "goal", "notes", "mark"),
    [
        ("Use bar charts.", "Litres", [], "bar"),
        ("圖表一律用長條圖", "Litres", [], "bar"),
        ("Never use bar charts.", "Litres", [], "line"),
        ("Use bar charts.", "A line chart of litres", [], "line"),
        ("Use bar charts.", "Litres", ["Make it a line chart"], "line"),
    ],
)
async def test_a_rule_chooses_the_kind_of_chart_unless_the_brief_or_a_note_does(rule, goal, notes, mark):
    work = FigureWork(ChartSpec(goal=goal, table=table_of(YEARS)), notes=notes)
    work.contract = work.contract.model_copy(update={"rules": [Rule(text=rule)]})
    assert (await work.draw()).chart.mark == mark


async def test_a_rule_for_lines_leaves_categories_as_bars():
    work = FigureWork(ChartSpec(goal="", table=table_of("Fruit,Sold\nApples,4\nPears,9\nPlums,2")))
    work.contract = work.contract.model_copy(update={"rules": [Rule(text="Use line charts.")]})
    assert (await work.draw()).chart.mark == "bar"


async def test_a_caption_writes_all_its_numbers_one_way():
    figure = await FigureWork(ChartSpec(goal="Litres", table=table_of(YEARS))).draw()
    assert "From 1.48M in 2000 to 0.24M in 2019" in figure.caption
