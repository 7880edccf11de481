"""Each language through to a PDF with a chart."""

import ctypes
import io
import zipfile

import pypdfium2
import pytest

from pressroom_agents.figures.drawing import drawn_chart
from pressroom_agents.formats.docx import docx
from pressroom_agents.formats.edition import Edition
from pressroom_agents.formats.pdf import pdf
from specs.article import PlacedFigure
from specs.fact import Fact
from specs.figure import Chart, Point
from specs.section import ChartSpec
from tests.support.articles import article, section, squeezed
from tests.support.figures import table_of

# 直 and 骨 are one character each in Unicode, and are drawn differently in Taiwan, the mainland and Japan.
LANGUAGES = {
    "en": ("Sales rose.", "NotoSans", ["Figure 1.", "Sources", "p. 3", "12,345"]),
    "zh-TW": ("骨瓷銷量直線上升。", "NotoSansTC", ["圖 1", "資料來源", "第 3 頁", "12,345"]),
    "zh-CN": ("骨瓷销量直线上升。", "NotoSansSC", ["图 1", "资料来源", "第 3 页", "12,345"]),
    "ja": ("骨董の売上は直ちに伸びた。", "NotoSansJP", ["図1", "出典", "3ページ", "12,345"]),
    "de": ("Der Umsatz ist größer.", "NotoSans", ["Abbildung 1:", "Quellen", "S. 3", "12.345"]),
    "pl": ("Sprzedaż wzrosła.", "NotoSans", ["1.", "12 345"]),
}


def charted(language, sentence):
    values = [12345, 23456]
    points = [Point(series="A", label=str(2020 + n), value=value, row=n, column=1) for n, value in enumerate(values)]
    chart = Chart(mark="bar", title=sentence, x_title="", y_title="", points=points)
    spec = ChartSpec(goal="", table=table_of("Year,A\n2020,12345\n2021,23456"))
    figure, image = drawn_chart(chart, spec, language)
    placed = PlacedFigure(light="figure:s1", revision=1, figure=figure)
    facts = [Fact(id="a", source="a.pdf", place="p. 3", text=sentence)]
    body = section(f"{sentence}[^a]", heading="", facts=facts, figures=[placed])
    return Edition(article(body, title=sentence, language=language)), {figure.image: image}


def first_font(page):
    name = ctypes.create_string_buffer(100)
    pypdfium2.raw.FPDFText_GetFontInfo(page.raw, 0, name, len(name), None)
    return name.value.decode().rpartition("+")[2].partition("-")[0]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_pdf_has_its_language_s_font_wording_and_numbers(language):
    sentence, font, expected = LANGUAGES[language]
    edition, images = charted(language, sentence)
    page = pypdfium2.PdfDocument(pdf(edition, images))[0].get_textpage()
    text = squeezed(page.get_text_range() + edition.plates[0].alt)
    assert first_font(page) == font
    assert [words for words in (sentence, *expected) if squeezed(words) not in text] == []
    assert "□" not in text
    assert ("Figure" in text) == ("Source" in text) == (language == "en")


def test_word_is_told_the_language_that_chooses_the_characters_forms():
    styles = zipfile.ZipFile(io.BytesIO(docx(*charted("ja", "直す。")))).read("word/styles.xml").decode()
    assert 'w:eastAsia="ja-JP"' in styles and 'w:eastAsia="Yu Gothic"' in styles
