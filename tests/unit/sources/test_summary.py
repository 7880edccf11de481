from pressroom_agents.sources.library import Library
from pressroom_agents.sources.read import read
from pressroom_agents.sources.tabular.summary import MOST_CELLS


def summary(text):
    library = Library([read("a.csv", text.encode())])
    return {fact.text: fact.calculation for fact in library.summary(library.tables[0])}


def test_a_time_series_has_its_change_its_extremes_and_means_that_say_which_years_they_cover():
    facts = summary("Year,Level (cm),Uncertainty\n" + "".join(f"{y},{y - 1900},0.{y}\n" for y in range(2013, 1994, -1)))
    assert list(facts) == [
        "Level, 1995–2013, change: 18 cm",
        "Level, 1995–2013, percent change: 18.947%",
        "Level, 2013, max: 113 cm",
        "Level, 1995, min: 95 cm",
        "Level, 1995–2013, mean: 104 cm",
        "Level, 1995–1999, mean: 97 cm",
        "Level, 2000–2009, mean: 104.5 cm",
        "Level, 2010–2013, mean: 111.5 cm",
    ]
    decade = facts["Level, 2000–2009, mean: 104.5 cm"]
    assert (decade.value, [cell.row for cell in decade.cells]) == (104.5, [str(year) for year in range(2000, 2010)])


def test_amounts_are_summed_without_their_total_row_and_prices_are_not_summed():
    facts = summary("Site,Berths,Price\nA,$1.5M,3\nB,$4.5M,4\nTotal,$6M,\n")
    assert facts["Berths, A–B, sum: $6,000,000"].value == 6_000_000
    assert facts["Berths, B, share: 75%"].cells[0].row == "B"
    assert [text for text in facts if "Price" in text] == [
        "Price, B, max: 4",
        "Price, A, min: 3",
    ]


def test_a_percentage_changes_by_points():
    assert list(summary("Year,Margin\n2023,40%\n2024,37.5%\n")) == ["Margin, 2023–2024, change: -2.5 percentage points"]


def test_groups_and_years_across_the_top_are_series_of_their_own():
    long = summary("Year,Site,N\n2023,A,1\n2023,B,10\n2024,A,2\n2024,B,5\n")
    assert "N (B), 2023–2024, change: -5" in long
    assert "B, 2023–2024, percent change: -50%" in summary("Site,2023,2024\nA,1,2\nB,10,5\n")


def test_mixed_units_are_never_averaged():
    assert summary("Spec,Value\nLoad,600 kg\nSpeed,2 m/s\nRange,4 km\n") == {}


def test_a_figure_over_a_huge_table_is_exact_but_holds_few_cells():
    facts = summary("Item,Sales\n" + "".join(f"i{n},{n}\n" for n in range(1, 1001)))
    assert facts["Sales, i1–i1000, sum: 500,500"].value == 500_500
    assert max(len(calculation.cells) for calculation in facts.values()) <= MOST_CELLS
