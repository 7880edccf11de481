import pytest

from pressroom_agents.figures.values import values_csv
from pressroom_agents.runtime.work import TooThin
from specs.section import ChartSpec, DiagramSpec
from tests.support.figures import FigureWork, facts_of, table_of

LEVELS = ChartSpec(
    goal="The level", table=table_of("Year,Level (m)\n" + "\n".join(f"{1900 + n},{n}.25" for n in range(100)))
)
CHOICE = {"title": "The lake has risen", "mark": "line", "x": 0, "columns": [1]}
TEXT = "An order is checked by 2 clerks.[^a1] If it is approved it ships; otherwise it is revised and checked again."


async def test_the_model_sees_a_few_rows_and_code_plots_them_all():
    work = FigureWork(LEVELS, replies=[CHOICE | {"from_year": 1950, "title": "The lake since 1950"}])
    figure = await work.draw()
    assert [point.value for point in figure.chart.points] == [n + 0.25 for n in range(50, 100)]
    assert "99.25" in work.prompts[0] and "50.25" not in work.prompts[0] and "Keep titles plain." in work.prompts[0]
    assert work.problems() == []


@pytest.mark.parametrize(
    ("fault", "error"),
    [
        ({"columns": [7]}, "`columns`"),
        ({"x": -1}, "`x`"),
        ({"from_year": 2050}, "no rows"),
        ({"title": "The lake rose 731%"}, "731%"),
        ({"title": "The level was 99.25 m in 1950"}, "99.25"),
        ({"title": "湖面持續上升"}, "English"),
    ],
)
async def test_a_bad_choice_is_asked_again_with_the_reason(fault, error):
    work = FigureWork(LEVELS, replies=[CHOICE | fault, CHOICE])
    assert (await work.draw()).chart.title == CHOICE["title"]
    assert error in work.errors[0]


async def test_a_rework_passes_on_the_note_and_the_last_choice():
    previous = await FigureWork(LEVELS, replies=[CHOICE]).draw()
    work = FigureWork(LEVELS, replies=[CHOICE], notes=["Calmer, please"], previous=previous)
    await work.draw()
    assert "Calmer, please" in work.prompts[0] and 'line, "The lake has risen"' in work.prompts[0]


async def test_an_english_table_is_drawn_in_chinese():
    names = [{"name": name, "text": text} for name, text in {"Fruit": "水果", "Pears": "梨", "Plums": "李"}.items()]
    reply = CHOICE | {"title": "水果銷量", "mark": "bar", "y_title": "銷量", "translations": names}
    spec = ChartSpec(goal="", table=table_of("Fruit,Sold (kg)\nPears,4\nPlums,9"))
    work = FigureWork(spec, language="zh-TW", replies=[reply | {"title": "水果销量"}, reply])
    figure = await work.draw()
    assert (figure.chart.y_title, figure.alt) == ("銷量（kg）", "長條圖：水果銷量。梨（4 kg）；李（9 kg）。")
    assert "梨,4" in values_csv(figure.chart).decode() and "Simplified" in work.errors[0]
    assert work.problems() == []


@pytest.mark.parametrize(
    "text",
    [
        "We have 15 sites (Europe: 11 sites, Asia: 4).",
        "Of 15 sites, Europe hosts 11 sites. Far off, Asia is home to 4 sites.",
    ],
)
async def test_in_prose_the_model_points_at_quantities_and_cannot_swap_them(text):
    def reply(europe, asia):
        points = [
            {"quantity": n, "label": label, "series": "Sites"} for n, label in ((europe, "Europe"), (asia, "Asia"))
        ]
        return {"title": "Sites by region", "mark": "bar", "points": points}

    work = FigureWork(ChartSpec(goal="", facts=facts_of(text)), replies=[reply(2, 9), reply(3, 2), reply(2, 3)])
    figure = await work.draw()
    assert [(p.label, p.value, p.unit) for p in figure.chart.points] == [("Europe", 11, "sites"), ("Asia", 4, "sites")]
    assert "11{2}" in work.prompts[0] and len(work.errors) == 2
    assert work.problems() == []


async def test_chains_join_at_repeated_labels_and_may_hold_only_the_texts_numbers():
    chains = [["Order", "2 clerks check", "[approved]", "Ship"], ["2 clerks check", "Revise", "2 clerks check"]]
    replies = [{"title": "An order", "chains": [["Order", "7 clerks check"]]}, {"title": "An order", "chains": chains}]
    work = FigureWork(DiagramSpec(goal="The flow"), text=TEXT, replies=replies)
    figure = await work.draw()
    assert figure.diagram.nodes == ["Order", "2 clerks check", "Ship", "Revise"]
    assert "2 clerks check leads to Ship (approved) and Revise" in figure.alt
    assert "7" in work.errors[0] and "[^a1]" not in work.prompts[0]
    assert work.problems() == []


async def test_a_thin_text_goes_back_to_the_writer_with_what_is_missing():
    work = FigureWork(
        DiagramSpec(goal="The flow"), text=TEXT, replies=[{"title": "", "chains": [], "missing": "who pays"}]
    )
    with pytest.raises(TooThin, match="who pays"):
        await work.draw()
