"""How figures, tables and listings sit on a printed page."""

import pypdfium2
import pytest

from pressroom_agents.figures.canvas import PIXELS
from pressroom_agents.formats.edition import Edition
from pressroom_agents.formats.figure_fit import printed_size
from pressroom_agents.formats.pdf import pdf
from tests.support.articles import article, figure, png, section

TALL = png(size=(PIXELS, 1600))
PROSE = "Buses charge at night, when power costs least and the depot is quiet. " * 5 + "\n\n"


def pages(*sections):
    document = pypdfium2.PdfDocument(pdf(Edition(article(*sections)), {"tall": TALL}))
    return [page.get_textpage().get_text_range() for page in document]


def with_figure(paragraphs):
    return section(PROSE * paragraphs, figures=[figure(image="tall")])


def test_a_figure_with_room_follows_its_text():
    first = pages(with_figure(1), section("On.", "s2", "Next"))[0]
    assert first.index("Buses charge") < first.index("Figure 1") < first.index("Next")


def test_text_fills_the_page_that_a_figure_does_not_fit_and_the_sources_come_after_both():
    first, second = pages(with_figure(6), section("On.[^a]", "s2", "Next"))
    assert "Next" in first
    assert second.index("Figure 1") < second.index("Sources")


def test_a_tall_drawing_is_printed_at_the_scale_of_a_short_one():
    (plate,) = Edition(article(with_figure(1))).plates
    short, tall = (printed_size(plate, png(size=(PIXELS, height)), 442)[0] for height in (800, 2000))
    assert short == tall == pytest.approx(329, abs=1)


def test_a_long_line_of_code_is_not_wrapped():
    line = "if self._task.uncancel() <= self._cancelling and exc_type is exceptions.CancelledError: pass"
    assert line in pages(section(f"```\n{line}\n```"))[0]


def test_a_table_s_head_wraps_before_its_rows_and_never_inside_a_span_of_years():
    head = "| Country | Production, 2000–2018 | Production, 2000–2017 | Consumption, 2000–2017 | Cut holds? |"
    (page,) = pages(section(f"{head}\n|-|-|-|-|-|\n| United States | 9.7% | 12.1% | 9.1% | Yes, smaller |"))
    assert all(words in page for words in ("United States", "Yes, smaller", "2000–2018"))
