import pytest

from pressroom_agents.checks.body import Body
from pressroom_agents.checks.draft import check_draft
from pressroom_agents.checks.numbers import check_label, check_numbers, supports
from pressroom_agents.sources.library import Library
from pressroom_agents.sources.read import read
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

MONTHS = "Month,North,South\n2025-10,58300,50100\n2025-11,59600,47000\n2025-12,57000,46500\n"
DEBT = "Net debt fell by €14 million to €96 million."
PACE = "The rise averaged 0.86 ppm in the 1960s and 2.56 ppm in the 2020s."

# A source, a sentence, the figure that makes the sentence true, and one that does not.
RETOLD = [
    ("The timeout is 30 s.", "It times out after {} seconds.", "30", "20"),
    ("The trial ran at three medical centres.", "It ran at {} medical centres.", "three", "four"),
    (PACE, "A rise that once took about {} years now takes one.", "three", "five"),
    (PACE, "Those two decades differ by {} ppm.", "1.7", "1.9"),
    (DEBT, "Net debt now stands at €{} million.", "96", "14"),
    (DEBT, "Net debt is down from €{} million.", "110", "120"),
    (DEBT, "Norland cut net debt by {}%.", "13", "23"),
    ("Revenue was $412M, up from $380M.", "Revenue grew to ${}M.", "412", "380"),
    ("Exports are 31% of sales, and cakes 44%.", "Nearly a third of it goes abroad ({}%).", "31", "44"),
    ("The dividend is €0.62, against €0.55 last year.", "The dividend is {} cents higher.", "seven", "nine"),
    (MONTHS, "In November, North sold {}.", "59,600", "58,300"),
    (MONTHS, "North sold {} in the fourth quarter.", "174,900", "179,400"),
    (MONTHS, "By December North led South by {}.", "10,500", "12,600"),
    ("全縣有旅館142家、民宿1,058家。", "旅館與民宿合計 1,200 家，民宿占將近{}。", "九成", "七成"),
    ("全票票價15元，學生票12元。", "學生票等於打{}折。", "八", "七"),
    ("班距由12分鐘縮短為9分鐘。", "每 {} 分鐘就有一班車。", "9", "12"),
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


@pytest.mark.parametrize(("source", "sentence", "right", "wrong"), RETOLD)
def test_a_figure_retold_in_a_writers_own_way_must_still_be_true(source, sentence, right, wrong):
    sources = Library([read("a.csv" if source == MONTHS else "a.txt", source.encode())])
    cited = sources.facts + [row for table in sources.tables for row in sources.rows(table)]
    markers = "".join(f"[^{fact.id}]" for fact in cited)
    assert quotes(check_numbers(Body(sentence.format(right) + markers, cited))) == []
    assert quotes(check_numbers(Body(sentence.format(wrong) + markers, cited))) == [wrong]


def test_a_sentence_that_restates_another_is_checked_against_its_citations():
    assert review("It has 241 employees, up from 168.{241} That is 73 more.") == []
    assert quotes(review("It has 241 employees, up from 168.{241} That is 83 more.")) == ["83"]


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


@pytest.mark.parametrize("unit", ["ppm", "ppb", "percentage points", "kg", "Nm", "s"])
def test_the_level_before_a_change_is_worked_out_in_any_unit(unit):
    level = unit.replace("percentage points", "%")
    [fact] = read("a.txt", f"It fell by 14 {unit} to 46 {level}.".encode()).facts
    assert check_numbers(Body(f"It is down from 60 {level}.[^{fact.id}]", [fact])) == []
    assert quotes(check_numbers(Body(f"It is down from 70 {level}.[^{fact.id}]", [fact]))) == ["70"]
