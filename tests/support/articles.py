"""Model-written articles for the tests of formats and publishing."""

import io
import zipfile

import lxml.html
import pypdfium2
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin
from PIL import Image

from pressroom_agents.markdown.markup import escape
from specs.article import Article, PlacedFigure, Section
from specs.brief import digest
from specs.fact import Fact
from specs.figure import Chart, Figure, Point
from specs.text import Text

GITHUB = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(footnote_plugin)
HOSTILE = (
    "{{ x }} {% include a %} {{< ref b >}} #let a = 1; <script>alert(1)</script> $5 and $6 "
    "[gallery] *star* _under_ `tick` a|b ![i](figures/x.png) &amp; \\ @ref"
)
TECHNICAL = """Depots charge **overnight**[^a] with `vx charge --slot 2`. [^b][^a] See [the guide](https://example.org/a_(b)).

#### Set-up

1. Install it.
2. Run it:
   - once a day
   - never twice

```python
def charge(slot: int) -> str:  # {{ slot }} {{< ref "a" >}} <b>
    return f"slot {slot}"
```

[^code]

| Depot | Buses | Note |
| --- | --- | --- |
| North | 42 | `a\\|b`[^row] |
| South | 1,108 | ~~closed~~ *open* |

> A quotation stays as it is.
"""
FACTS = [
    Fact(id="a", source="depots.md", place="line 3", text="Depots charge overnight."),
    Fact(id="b", source="https://example.org/cli", place="Usage", text="Run vx charge."),
    Fact(id="code", kind="code", source="api.md", place="line 9", text="def charge(slot):\n    pass"),
    Fact(id="row", kind="row", source="fleet.csv", place="row 2", text="Depot: North; Buses: 42"),
]


def png(colour="teal", size=(640, 360)):
    out = io.BytesIO()
    Image.new("RGB", size, colour).save(out, "PNG")
    return out.getvalue()


IMAGES = {digest(data): data for data in (png(), png("orange"))}
TEAL, ORANGE = IMAGES


def figure(light="figure:s1", method="chart", image=TEAL, caption="Buses by depot", label="North"):
    points = [Point(series="Buses", label=label, value=42)]
    chart = Chart(mark="bar", title="Buses", x_title="Depot", y_title="Buses", points=points)
    drawn = Figure(
        method=method,
        image=image,
        caption=caption,
        alt=f"Alt of {caption}",
        credit="fleet.csv, rows 2-3",
        chart=chart if method == "chart" else None,
    )
    return PlacedFigure(light=light, revision=1, figure=drawn)


def section(markdown, id="s1", heading="Charging", facts=FACTS, figures=(), notices=()):
    text = Text(markdown=markdown, facts=facts, notices=list(notices))
    return Section(id=id, heading=heading, text=text, revision=1, figures=list(figures))


def article(*sections, **fields):
    usual = {"job": "7k2m9x", "title": "Electric buses", "language": "en", "kind": "analysis", "engine": "model"}
    return Article(**{**usual, "created": 1_700_000_000, "outcome": "accepted", **fields}, sections=list(sections))


def technical(**fields):
    second = section("North has 42 buses.[^row] They charge at night.[^a]", "s2", "Fleet")
    return article(section(TECHNICAL, figures=[figure()]), second, **fields)


def chinese(**fields):
    markdown = "這是**「重點」**文字,使用`vx`與Redis資料庫。[^a]\n\n| 場站 | 車輛數 |\n|---|---|\n| 北區 | 42[^a] |"
    facts = [Fact(id="a", source="場站.pdf", place="p. 3", text="場站於夜間充電。")]
    body = section(markdown, heading="充電方式", facts=facts, figures=[figure(caption="各場站車輛數")])
    return article(body, **{"title": "電動公車", "language": "zh-TW", **fields})


def hostile():
    """The same awkward string in every place where text can stand."""
    facts = [Fact(id="a", source="a.md", place="line 1", text=HOSTILE)]
    markdown = f"{escape(HOSTILE)}[^a]\n\n```\n{HOSTILE} {{{{< open\n```"
    body = section(markdown, heading=HOSTILE, facts=facts, figures=[figure(caption=HOSTILE, label="=1+1")])
    return article(body, title=HOSTILE, notices=[HOSTILE])


def page_of(path):
    text = path.read_text()
    return lxml.html.fromstring(text if path.suffix == ".html" else GITHUB.render(text.split("\n---\n")[-1]))


def shown(path):
    """What a reader sees, by a parser that is not ours, without its spaces."""
    if path.suffix == ".pdf":
        text = "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))
    elif path.suffix == ".docx":
        parts = (zipfile.ZipFile(path).read(f"word/{name}.xml") for name in ("document", "footnotes"))
        text = "".join("".join(lxml.etree.fromstring(part).itertext()) for part in parts)
    else:
        text = path.read_text() if path.suffix == ".txt" else page_of(path).text_content()
    return squeezed(text)


def squeezed(text):
    return "".join(text.split())


_PIECES = (
    "a|word|12|3.5|中文|「|」|，|,|:|.|。|(|)| | |  |\n|\n\n|*|**|_|~~|`|```|[^a]|[|]|](https://a.org)|https://a.org/x|"
    "# |### |- |1. |> |\\|<b>|&amp;|!|$|{{|---|=|\t"
)
markdown_soup = st.lists(st.sampled_from([*_PIECES.split("|"), "|", "\n|a|b|\n|-|-|\n|"]), max_size=24).map("".join)
