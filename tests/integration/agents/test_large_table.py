"""A job over a table just past the limit on cells, through real processes and a simulated model."""

from pressroom_agents.sources.intake import load_brief
from specs import limits

SQL = "SELECT Region, sum(Units) AS Units FROM orders GROUP BY Region ORDER BY Region"
ROWS = limits.TABLE_CELLS // 2


async def test_a_large_table_is_queried_and_charted_and_no_prompt_holds_its_rows(desk, tmp_path):
    (source := tmp_path / "orders.csv").write_text("Region,Units\n" + "North,2\nSouth,3\n" * (ROWS // 2))
    section = {"look_ups": [{"sql": SQL}], "figures": [{"kind": "chart", "shows": "Units by region", "sql": SQL}]}
    desk.answer(Plan=lambda _, usual: usual | {"sections": [usual["sections"][0] | section]})
    job = await desk.submit(load_brief(None, request="Report on the orders.", sources=[source]))
    article = await desk.accepted(job)
    (placed,) = (placed for each in article.sections for placed in each.figures)
    assert [point.value for point in placed.figure.chart.points] == [ROWS, ROWS * 1.5]
    planning = desk.calls("FirstPlan")[0].user
    assert f"{ROWS} rows" in planning and len(planning) < 5000
