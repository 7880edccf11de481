import zipfile

import lxml.html
import pytest

from pressroom_agents.formats.export import export
from tests.support.articles import article, section, shown

MARKDOWN = r"""At $5 or $6, the mean $\bar{x}$ is

$$\frac{1}{n}\sum_{i=1}^n \sqrt{x_i}$$
"""


def exported(tmp_path, markdown, format):
    return export(article(section(markdown)), {}, format, tmp_path / format)[0]


def test_the_page_has_mathml(tmp_path):
    page = lxml.html.fromstring(exported(tmp_path, MARKDOWN, "html").read_text())
    assert [math.get("display") for math in page.xpath("//math")] == [None, "block"]
    assert page.xpath("//mfrac") and page.xpath("//munderover") and page.xpath("//msqrt")
    assert "At $5 or $6," in page.text_content()


def test_word_has_its_own_equations(tmp_path):
    xml = zipfile.ZipFile(exported(tmp_path, MARKDOWN, "docx")).read("word/document.xml").decode()
    for element in ("oMathPara", "acc", "f", "nary", "rad"):
        assert f"<m:{element}>" in xml


def test_the_pdf_has_signs_and_no_commands(tmp_path):
    text = shown(exported(tmp_path, MARKDOWN, "pdf"))
    assert "∑" in text and "√" in text and "At$5or$6," in text
    assert "\\" not in text


def test_markdown_keeps_the_tex(tmp_path):
    assert MARKDOWN in exported(tmp_path, MARKDOWN, "markdown").read_text()


@pytest.mark.parametrize("format", ["html", "pdf", "docx"])
def test_text_in_mathematics_stays_text_and_broken_tex_is_shown_as_written(tmp_path, format):
    markdown = r"$\text{#panic() <script>}$ $\href{https://a.org}{x}$ $\nosuch{y}$ $\frac{a$ $x^$ $\def\a{\a\a}\a$"
    path = exported(tmp_path, markdown, format)
    for words in ("#panic()<script>", r"\nosuch{y}", r"\frac{a", r"\def\a"):
        assert words in shown(path)
    if format == "html":
        assert not lxml.html.fromstring(path.read_text()).xpath("//script | //*[@href]")


def test_a_parser_that_knows_no_mathematics_finds_no_markup_in_it(tmp_path):
    text = exported(tmp_path, "$a<b>{{x}} ![i](u)$", "markdown").read_text()
    assert "$a< b>{ {x}} ![i] (u)$" in text
