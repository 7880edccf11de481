import pytest

from pressroom.checking import check
from pressroom_agents.formats.folder import write_folder
from specs.errors import BadInput
from tests.support.reviewing import SOURCES, article, kinds


@pytest.fixture
def sources(tmp_path):
    for name, content in SOURCES.items():
        path = tmp_path / "sources" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content, encoding="utf-8")
    return [tmp_path / "sources"]


def test_problems_come_in_order_with_their_lines(sources):
    draft = (
        "---\ndate: 2031-01-05\n---\n\n# The bakery\n\nIt had 214 employees in 2026.[^1]\n\n"
        'The founder said, "We would never bake a bad loaf."[^2]\n\n'
        "[^1]: census.pdf, p. 4\n[^2]: https://news.example/interview\n"
    )
    found = [(problem.line, problem.kind) for problem in check(draft, sources)]
    assert found == [(7, "number"), (9, "quotation"), (11, "citation"), (12, "link")]


def test_an_article_of_our_own_comes_out_clean(sources, tmp_path):
    written = article(
        "Revenue rose 12% to $21.4M in 2026.{Revenue in} Output grew by 116.8 thousand loaves.{change: 116.8}",
        title="Harbour Bakery in 2026",
        headings=["Growth"],
    )
    write_folder(written.model_copy(update={"outcome": "accepted"}), {}, tmp_path / "out")
    assert check((tmp_path / "out" / "article.md").read_text(encoding="utf-8"), sources) == []


def test_a_source_may_be_credited_twice(sources):
    credit = "Source: loaves-baked-by-year.csv"
    assert check(f"{credit}\n\nThe bakery has grown.\n\n*{credit}*", sources) == []


def test_the_supporting_passage_is_found_among_many(tmp_path):
    source = tmp_path / "log.txt"
    source.write_text("\n\n".join(f"Depot D{n} shipped {1000 + 7 * n} crates." for n in range(300)))
    assert check("Depot D250 shipped 2750 crates.", [source]) == []
    [problem] = check("Depot D250 shipped 2757 crates.", [source])
    assert "2750" in problem.source_says


def test_slips_of_style_are_reported(sources):
    assert kinds(check("港灣麵包坊現有 25 家門市,生意很好。", sources)) == ["style"]


def test_a_draft_with_no_source_is_refused():
    with pytest.raises(BadInput, match="--source"):
        check("It runs 47 shops.", [])


def test_a_quoted_article_is_not_faulted_for_its_sources_spacing_or_its_closing_notes(sources, tmp_path):
    quoted = article("2024年營收為3,220萬元，較前一年增加15%。{3,220}", language="zh-TW", engine="quote")
    notices = ["本文不足要求的 700 字。"]
    write_folder(quoted.model_copy(update={"outcome": "accepted", "notices": notices}), {}, tmp_path / "out")
    assert check((tmp_path / "out" / "article.md").read_text(encoding="utf-8"), sources) == []


def test_a_sentence_said_twice_is_a_slip_and_an_address_under_each_post_is_not(sources):
    first = "A second depot opened and cut the bakery's delivery time sharply."
    second = "The bakery's delivery time was cut sharply once a second depot had opened."
    assert kinds(check(f"{first}\n\n{second}", sources)) == ["repetition"]
    posts = [f"## {name}\n\nFind our bakery on the harbour front in Leith." for name in ("Bread", "Cakes", "Buns")]
    assert check("\n\n".join(posts), sources) == []


REPORT = """,Year ended 30 June,
,2019 €m,2018 €m
Licences,"1,452.4","1,146.2"
Services,44.1,56.7
,"1,496.5","1,202.9"
"""


@pytest.mark.parametrize(
    ("draft", "states"),
    [
        ("Services fell by 12.6 from 2018 to 2019, or 22.2%.", []),
        ("Licences averaged 1,299.3 over 2018 and 2019.", []),
        ("The total rose 24.4% between 2018 and 2019.", []),
        ("Services changed by 306.2 from 2018 to 2019.", ["not_found"]),  # that is the row above
        ("Services were 41.4 in 2019.", ["contradicted"]),
        ("It has 612 offices.", ["not_found"]),
    ],
)
def test_a_figure_is_worked_out_from_the_row_that_it_names_and_only_its_own_cell_corrects_it(draft, states, tmp_path):
    (tmp_path / "report.csv").write_text(REPORT, encoding="utf-8")
    problems = [problem for problem in check(draft, [tmp_path / "report.csv"]) if problem.kind == "number"]
    assert [problem.state for problem in problems] == states
    assert [bool(problem.source_says) for problem in problems] == [state == "contradicted" for state in states]


@pytest.mark.parametrize(
    ("source", "right", "wrong"),
    [
        ("The dose is {}.", "50 µg", "50 mg"),
        ("The laser draws {}.", "5 mW", "5 MW"),
        ("The link runs at {}.", "100 Mbps", "100 Gbps"),
        ("The motor needs {}.", "12 V", "12 kV"),
        ("The firm raised {}.", "₹5 million", "$5 million"),
        ("The dose is {}.", "400 IU", "400 CFU"),
        ("China emitted {}.", "10,065 million tonnes", "10,065 tonnes"),
        ("China emitted {}.", "10,065 million tonnes", "10,065 kt"),
    ],
)
def test_the_same_digits_in_another_unit_are_contradicted(source, right, wrong, tmp_path):
    (tmp_path / "a.txt").write_text(source.format(right), encoding="utf-8")
    assert check("In short: " + source.format(right), [tmp_path / "a.txt"]) == []
    assert [problem.state for problem in check(source.format(wrong), [tmp_path / "a.txt"])] == ["contradicted"]
