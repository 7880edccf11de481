import pytest

from pressroom_agents.sources.tabular.prose_tables import stated_tables
from tests.support.figures import facts_of


def rows(text):
    [(table, _)] = stated_tables(facts_of(text))
    return table.columns[1].unit, {row.cells[0]: row.values[1] for row in table.rows}


@pytest.mark.parametrize(
    ("text", "unit", "expected"),
    [
        ("We run 20 depots (North: 11 depots, South: 6, East: 3).", "depots", {"North": 11, "South": 6, "East": 3}),
        ("Margin: 40% blended (parts 25%, service 61%).", "%", {"Parts": 25, "Service": 61}),
        ("It employs 12 doctors, 30 nurses and 5 porters.", "", {"Doctors": 12, "Nurses": 30, "Porters": 5}),
        ("Of the $8M budget, $5M went to pay and $3M to rent.", "$", {"Pay": 5e6, "Rent": 3e6}),
        ("Of the $9M, $5M went to pay, $3M to rent and $1M to tax.", "$", {"Pay": 5e6, "Rent": 3e6, "Tax": 1e6}),
        ("The markets were Peru (34%), Chad (21%) and Laos (2%).", "%", {"Peru": 34, "Chad": 21, "Laos": 2}),
        ("Tea and rice were 4% and 9%, respectively.", "%", {"Tea": 4, "Rice": 9}),
        ("Sales rose from $10 million in 2019 to $20 million in 2020.", "$", {"2019": 1e7, "2020": 2e7}),
        ("North: 10, South: 6, East: 4", "", {"North": 10, "South": 6, "East": 4}),
        ("Total: 20, North: 10, South: 6, East: 4", "", {"North": 10, "South": 6, "East": 4}),
        ("Grants:\n\n- Arts: $4.5M\n- Sport: $18M\n- Parks: $3M", "$", {"Arts": 4.5e6, "Sport": 18e6, "Parks": 3e6}),
        ("共有600名學生，其中國小350名、國中200名、高中50名。", "名", {"國小": 350, "國中": 200, "高中": 50}),
        ("園區內有3座博物館、5座公園及2座圖書館。", "座", {"博物館": 3, "公園": 5, "圖書館": 2}),
        ("主要市場為中國（35%）、美國（18%）及日本（7%）。", "%", {"中國": 35, "美國": 18, "日本": 7}),
        ("台北、台中和高雄的人口分別為250萬人、280萬人和273萬人。", "人", {"台北": 25e5, "台中": 28e5, "高雄": 273e4}),
        ("111年營收為12億元，112年為15億元。", "元", {"2022": 12e8, "2023": 15e8}),
    ],
)  # fmt: skip
def test_like_quantities_become_rows_without_their_total(text, unit, expected):
    assert rows(text) == (unit, expected)


@pytest.mark.parametrize(
    "text",
    [
        "In 2019 revenue was $5M and in 2020 profit was $2M.",
        "The 2026 target is $96M, against $61M in 2025.",
        "Revenue rose 5%, while costs fell 3%.",
        "The cart weighs 120 kg, carries 600 kg and runs for 8 hours.",
        "Prices range from $5 to $10, and shipping costs $3.",
        "Uptime: 99.2% (target: 99.0%)",
        "30鄉中也有高達12鄉完全沒有學校。",
    ],
)
def test_quantities_of_different_things_make_no_table(text):
    assert stated_tables(facts_of(text)) == []


def test_a_table_leads_back_to_its_passage():
    facts = facts_of("# Port\n\nIntro.\n\n本港現有9座營運碼頭，包括客運碼頭2座、散裝碼頭7座。")
    [(table, _)] = stated_tables(facts)
    assert (table.title, table.source, table.place) == ("營運碼頭", "notes.md", facts[-1].place)
