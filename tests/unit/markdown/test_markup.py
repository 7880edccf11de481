import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pressroom_agents.markdown.markup import citations, code_spans, escape, links, statements, strip_citations
from pressroom_agents.markdown.tree import parse, plain, walk
from tests.support.articles import markdown_soup

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def written(markdown):
    return [(markdown[slice(*statement.span)], statement.cited) for statement in statements(markdown)]


def test_a_marker_before_or_after_the_full_stop_belongs_to_its_sentence():
    assert written("It rose.[^a][^b] **It fell[^c].** `vx` ran. [^d]") == [
        ("It rose.[^a][^b]", ["a", "b"]),
        ("**It fell[^c].**", ["c"]),
        ("`vx` ran. [^d]", ["d"]),
    ]
    assert written("- 人口增加。[^a]**面積**不變[^b]。") == [("人口增加。[^a]", ["a"]), ("**面積**不變[^b]。", ["b"])]


def test_a_statement_blanks_what_is_not_prose_and_keeps_its_offsets():
    markdown = "> See *12* at `v2`, [page 3](https://a.org/4)[^f5]\r\n> and https://a.org/6."
    (statement,) = statements(markdown)
    assert statement.text.split() == ["See", "12", "at", ",", "page", "3", "and", "."]
    assert statement.span[0] + statement.text.index("and") == markdown.index("and")


def test_a_row_knows_its_columns_and_keeps_a_citation_after_its_last_bar():
    head, row = statements("| Year | ppm |\n|---|---|\n| 1959 | 315.98 | [^a]")
    assert (head.kind, row.kind, row.header, row.cited) == ("heading", "row", ["Year", "ppm"], ["a"])
    assert row.text.split() == ["|", "1959", "|", "315.98"]


def test_code_holds_no_citations_links_or_statements():
    markdown = "`a[^x]`\n\n```\nb[^y] https://a.org 5\n```"
    assert citations(markdown) == links(markdown) == []
    assert [markdown[slice(*span)][:3] for span in code_spans(markdown)] == ["`a[", "```"]
    assert not "".join(statement.text for statement in statements(markdown)).strip()


@pytest.mark.parametrize(
    ("markdown", "urls"),
    [
        ("(see https://a.org/x_(y)).", ["https://a.org/x_(y)"]),
        ("請見https://a.org/x了解，或https://a.org/wiki/新北市。", ["https://a.org/x", "https://a.org/wiki/新北市"]),
        (
            "[a](mailto:a@b.org) ![b](https://a.org/b.png) <http://c.org>",
            ["mailto:a@b.org", "https://a.org/b.png", "http://c.org"],
        ),
        ("[a](javascript:alert(1)) [b](file:///etc/hosts)", []),
    ],
)
def test_links_are_found_however_they_are_written(markdown, urls):
    assert [link.url for link in links(markdown)] == urls


def test_stripping_citations_takes_their_spaces_and_definitions_too():
    assert strip_citations("It rose [^a]. `[^b]`\n\n[^a]: a.md").strip() == "It rose. `[^b]`"


def test_emphasis_works_beside_chinese_punctuation():
    assert [plain([n]) for n in walk(parse("這是**「重點」**文字")) if n.kind == "strong"] == ["「重點」"]


@seeded
@given(markdown_soup.map(lambda text: " ".join(text.split())).filter(bool))
def test_escaped_text_reads_the_same(text):
    (paragraph,) = parse(escape(text, keep_math=False))
    assert (paragraph.kind, plain([paragraph])) == ("paragraph", text)


@seeded
@given(st.one_of(markdown_soup, st.text()))
def test_spans_index_the_markdown(markdown):
    for citation in citations(markdown):
        assert markdown[slice(*citation.span)] == f"[^{citation.id}]"
    for statement in statements(markdown):
        assert len(statement.text) == len(markdown[slice(*statement.span)])


@pytest.mark.parametrize(
    ("markdown", "tex"),
    [
        ("So $a*b*c$ and $2x + 1$.", ["a*b*c", "2x + 1"]),
        ("面積$A=\\pi r^2$很大", ["A=\\pi r^2"]),
        ("Thus\n$$\na\n- b\n=\n$$\n", ["a - b ="]),
        ("From $5 to $6, or $5-$6, or $5/$6.", []),
        ("NT$500 or US$ 16, 5$ or 6$.", []),
        ("It cost $5 million (in US$).", []),
        ("Rated $, $$ and $$$, in $HOME/$USER.", []),
        ("It is $5[^a] or so$.", []),
        ("`$a$` and \\$a\\$", []),
    ],
)
def test_mathematics_is_told_from_prices(markdown, tex):
    assert [node.text for node in walk(parse(markdown)) if node.kind == "math"] == tex


def test_a_source_s_mathematics_survives_escaping():
    assert escape("Take $a*b_1$ at *cost*") == "Take $a*b_1$ at \\*cost\\*"


def test_a_figure_cannot_hide_from_the_checks_in_mathematics():
    (statement,) = statements("It rose by $r^{10} = 56.5\\%$.")
    assert statement.text.split() == ["It", "rose", "by", "56.5%", "."]


@pytest.mark.parametrize(
    ("markdown", "cited"),
    [
        ("It emitted 11,990 Mt.[^a] India followed.[^b]", [["a"], ["b"]]),
        ("It emitted 11,990 Mt. India followed.[^b]", [[], ["b"]]),
        ("In 1980 Mt. St. Helens erupted.[^a]", [["a"]]),
        ("Am 3. Oktober waren es z. B. 1,2 Mio. Tonnen.[^a] Danach mehr.[^b]", [["a"], ["b"]]),
        ("只要68萬！🚗[^a]歡迎賞車。[^b]", [["a"], ["b"]]),
        ("Only $9! 🚗 [^a] Come by.[^b]", [["a"], ["b"]]),
        ("Only $9! 🚗[^a][^b]", [["a", "b"]]),
        ("One.[^a] 🚗 Two.[^b]", [["a"], ["b"]]),
    ],
)
def test_a_marker_belongs_to_the_sentence_before_it(markdown, cited):
    assert [statement.cited for statement in statements(markdown)] == cited
