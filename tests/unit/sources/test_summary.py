from pressroom_agents.sources.library import Library
from pressroom_agents.sources.read import read
from pressroom_agents.sources.tabular.derived import MOST_CELLS


def summary(text):
    library = Library([read("a.csv", text.encode())])
    return {fact.text: fact.calculation for fact in library.summary(library.tables[0])}


def test_a_time_series_has_its_change_its_extremes_and_means_that_say_which_years_they_cover():
    facts = summary("Year,Level (cm),Uncertainty\n" + "".join(f"{y},{y - 1900},0.{y}\n" for y in range(2013, 1994, -1)))
    assert list(facts) == [
        "Level rose from 95 cm in 1995 to 113 cm in 2013, a change of 18 cm.",
        "Level rose by 18.9% from 1995 to 2013.",
        "Level was highest in 2013, at 113 cm.",
        "Level was lowest in 1995, at 95 cm.",
        "Level averaged 104.0 cm from 1995 to 2013.",
        "Level averaged 97.0 cm from 1995 to 1999.",
        "Level averaged 104.5 cm in the 2000s.",
        "Level averaged 111.5 cm from 2010 to 2013.",
    ]
    decade = facts["Level averaged 104.5 cm in the 2000s."]
    assert (decade.value, [cell.row for cell in decade.cells]) == (104.5, [str(year) for year in range(2000, 2010)])


def test_amounts_are_summed_without_their_total_row_and_prices_are_not_summed():
    facts = summary("Site,Berths,Price\nA,$1.5M,3\nB,$4.5M,4\nTotal,$6M,\n")
    assert facts["Berths adds up to $6M across the 2 rows."].value == 6_000_000
    assert facts["B accounts for 75% of total Berths."].cells[0].row == "B"
    assert [text for text in facts if "Price" in text] == [
        "Price was highest for B, at 4.",
        "Price was lowest for A, at 3.",
    ]


def test_a_percentage_changes_by_points():
    assert list(summary("Year,Margin\n2023,40%\n2024,37.5%\n")) == [
        "Margin fell from 40% in 2023 to 37.5% in 2024, a change of 2.5 percentage points."
    ]


def test_groups_and_years_across_the_top_are_series_of_their_own():
    long = summary("Year,Site,N\n2023,A,1\n2023,B,10\n2024,A,2\n2024,B,5\n")
    assert "N (B) fell from 10 in 2023 to 5 in 2024, a change of 5." in long
    assert "B fell by 50% from 2023 to 2024." in summary("Site,2023,2024\nA,1,2\nB,10,5\n")


def test_a_chinese_table_is_summarised_in_chinese():
    assert "營收從2023年的3.5億元增至2024年的4億元，相差5,000萬元。" in summary("年度,營收\n112,3.5億元\n113,4億元\n")


def test_mixed_units_are_never_averaged():
    assert summary("Spec,Value\nLoad,600 kg\nSpeed,2 m/s\nRange,4 km\n") == {}


def test_a_figure_over_a_huge_table_is_exact_but_holds_few_cells():
    facts = summary("Item,Sales\n" + "".join(f"i{n},{n}\n" for n in range(1, 1001)))
    assert facts["Sales adds up to 500,500 across the 1,000 rows."].value == 500_500
    assert max(len(calculation.cells) for calculation in facts.values()) <= MOST_CELLS
