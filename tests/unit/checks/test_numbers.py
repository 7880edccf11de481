import pytest

from pressroom_agents.checks.draft import check_draft
from pressroom_agents.checks.numbers import check_label, supports
from tests.support.reviewing import facts, library, review, text, uncited

HONEST = [
    "Revenue reached about $21 million in 2026, a 12% rise.{Revenue in}",
    "It employs more than two hundred people, 73 more than in 2025.{241}",
    "The staff grew by 43% in a year, to 241.{241}",
    "Of its 47 shops, 29 are in the North and four on the Islands.{47 shops}",
    "Cakes earn a 63% margin, more than double the 28% on bread.{Gross margin}",
    "The margin on cakes is 35 percentage points higher than on bread.{Gross margin}",
    "Delivery now takes 14 hours, down from 22.{Delivery}",
    "The OV-500 holds 950 kg, against 600 kg for the OV-400.{Capacity}",
    "The OV-500 raises capacity from 600 kg to 950 kg.{Capacity}",
    "The OV-400 and OV-500 hold 600 kg and 950 kg respectively.{Capacity}",
    "The OV-500's capacity is about 2,100 lb.{Capacity}",
    "It baked 427,300 loaves in 2025, up from 310,500 in 2022.{427.3}{310.5}",
    "Between 2022 and 2025 the number of loaves rose by more than a third.{427.3}{310.5}",
    "Waste fell to 2.6% in 2025 after 3.1% in 2024.{427.3}{398.4}",
    "The bakery has three mills.{mills in}",
    "An earlier plan was for a fleet of 85 vans.{85 vans}",
    "| Oven | Capacity (kg) |\n|---|---|\n| OV-400 | 600{Capacity} |\n| OV-500 | 950{Capacity} |",
    "25 家門市中有十六家是社區店，占六成四。{25家}",
    "民國 113 年營收約 3,200 萬元，成長一成五。{3,220}",
    "2026 年營收達 2,140 萬美元，成長 12%。{Revenue in}",
    "The chain has 25 shops, 16 of them in neighbourhoods.{25家}",
]

WRONG = [
    ("21.9", "Revenue in 2026 was $21.9M.{Revenue in}"),
    ("21.4", "Revenue in 2026 was $21.4 billion.{Revenue in}"),
    ("21.4", "Revenue in 2026 was €21.4M.{Revenue in}"),
    ("22", "Revenue in 2026 was over $22M.{Revenue in}"),
    ("12", "Revenue fell 12% in 2026.{Revenue in}"),
    ("12", "Revenue was up 12 percentage points in 2026.{Revenue in}"),
    ("19,400", "Flour costs $19,400 per year.{Flour}"),
    ("168", "It had 168 employees in 2026.{241}"),
    ("30", "The staff grew by 30% in a year, to 241.{241}"),
    ("28", "The gross margin on cakes is 28%.{Gross margin}"),
    ("29", "The South has 29 shops.{47 shops}"),
    ("22", "Delivery time dropped from 14 hours to 22 hours.{Delivery}"),
    ("April", "Harbour Bakery opened in April 2009.{47 shops}"),
    ("48,500", "The OV-500 oven costs $48,500.{48,500}"),
    ("600", "The OV-500 has a capacity of 600 kg.{Capacity}"),
    ("950", "The OV-500 has a capacity of 950 lb.{Capacity}"),
    ("30", "The lowest setting of the OV-500 is 30°C.{Lowest setting}"),
    ("398.4", "It baked 398.4 thousand loaves in 2025.{427.3}{398.4}"),
    ("38", "Loaves fell by 38% between 2022 and 2025.{427.3}{310.5}"),
    ("seven", "The bakery has seven mills.{mills in}"),
    ("85", "The fleet has 85 vans.{85 vans}"),
    ("950", "| Oven | Capacity (kg) |\n|---|---|\n| OV-400 | 950{Capacity} |"),
    ("3", "港灣有 3 家旗艦店。{25家}"),
    ("8.9", "吐司占營收的 8.9%。{吐司}"),
    ("15", "營收較前一年減少 15%。{3,220}"),
    ("3,220", "2024 年營收為 3,220 億元。{3,220}"),
    ("2,410", "2026 年營收達 2,410 萬美元。{Revenue in}"),
]


def quotes(problems):
    return [problem.quote for problem in problems if problem.kind == "number"]


@pytest.mark.parametrize("sentence", HONEST)
def test_an_honest_figure_passes_with_its_citation_or_without(sentence):
    assert quotes(review(sentence)) == []
    assert quotes(check_draft(uncited(sentence), library())) == []


@pytest.mark.parametrize(("wrong", "sentence"), WRONG)
def test_a_wrong_figure_is_named_with_its_citation_or_without(wrong, sentence):
    assert wrong in quotes(review(sentence))
    assert wrong in quotes(check_draft(uncited(sentence), library()))


def test_a_problem_points_at_the_number_and_shows_the_source():
    markdown = "The bakery is growing.{241}\n\nIt had 214 employees in 2026.{241}"
    [problem] = review(markdown)
    assert text(markdown).markdown[slice(*problem.span)] == "214"
    assert (problem.light, problem.line) == ("text:s1", 3)
    assert "241 employees" in problem.source_says
    assert "report_2026.md, line 4" in problem.source_says


def test_a_right_number_under_the_wrong_citation_is_told_which_fact_to_cite():
    [problem] = review("The OV-400 oven costs $48,500.{Flour}")
    assert next(fact.id for fact in facts() if "48,500" in fact.text) in problem.reason


def test_a_derived_figure_is_supported_by_its_calculation():
    derived = supports(text("Loaves rose 37.6% between 2022 and 2025.{427.3}{310.5}"))[0]
    assert (derived.quote, derived.calculation.operation, len(derived.facts)) == ("37.6", "percent_change", 2)
    assert [cell.value for cell in derived.calculation.cells] == [310.5, 427.3]


def test_a_number_that_only_happens_to_equal_a_calculation_is_not_derived():
    assert quotes(review("The bakery runs 43 shops.{47 shops}")) == ["43"]


def test_a_calculated_change_is_not_a_level():
    assert review("Loaves rose by 116.8 thousand.{a change of 116.8}") == []
    assert quotes(review("In 2025 it baked 116.8 thousand loaves.{a change of 116.8}")) == ["116.8"]


def test_labels_are_checked_against_facts_that_they_do_not_cite():
    assert check_label("Revenue reaches $21.4M", facts()) == []
    assert quotes(check_label("Revenue reaches $24.1M", facts())) == ["24.1"]


def test_what_a_person_typed_needs_no_marker_but_must_be_true():
    by_hand = {"excused": ["s1"]}
    assert review("It had 241 employees in 2026.", options=by_hand) == []
    assert quotes(review("It had 260 employees in 2026.", options=by_hand)) == ["260"]
