import pytest

from pressroom_agents.quote.topics import read_request

TOPICS = {
    "Write a briefing on the port: its history, cargo and the main risks.": ["its history", "cargo", "the main risks"],
    "Write about bees.\n\n- Why they matter\n- How to help": ["Why they matter", "How to help"],
    "Describe the causes and effects of the outage.": ["the causes", "effects"],
    "Explain the trial: the method, and the best and worst sites. Keep it short.": [
        "the method",
        "the best and worst sites",
    ],
    "請寫一篇800字的文章，介紹玉山的地理、生態及登山須知。": ["地理", "生態", "登山須知"],
    "Write a post about our results.": [],
}
FIGURES = {
    "Chart both rainfall and temperature.": [("chart", "rainfall"), ("chart", "temperature")],
    "Write a post with a chart of revenue and a diagram of hiring.": [("chart", "revenue"), ("diagram", "hiring")],
    "介紹玉山，並附上歷年遊客人數的折線圖。": [("chart", "歷年遊客人數")],
    "Write a report with two charts and a diagram.": [("chart", ""), ("diagram", "")],
    "Give the key figures for the year.": [],
}


@pytest.mark.parametrize("text", TOPICS)
def test_topics_come_in_the_order_asked(text):
    assert read_request(text).topics == TOPICS[text]


@pytest.mark.parametrize("text", FIGURES)
def test_each_figure_asked_for_is_noted(text):
    assert [(ask.kind, ask.of) for ask in read_request(text).figures] == FIGURES[text]


@pytest.mark.parametrize("text", ["Write about bees. No charts, please.", "整理重點，不需要圖表。"])
def test_a_brief_can_refuse_figures(text):
    request = read_request(text)
    assert request.no_figures and not request.figures
