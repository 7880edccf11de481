"""Model-written sources about an invented bakery, and short ways to review text against them."""

import re
from functools import cache

from pressroom_agents.checks.article import check_article
from pressroom_agents.sources.library import Library
from pressroom_agents.sources.read import read
from specs.article import Article, Section
from specs.contract import Contract
from specs.section import SectionSpec
from specs.text import Text

SOURCES = {
    "report_2026.md": """# Harbour Bakery: 2026 report

Harbour Bakery opened in March 2009 and now runs 47 shops (North: 29 shops, South: 14, Islands: 4).
It had 241 employees in 2026, up from 168 in 2025. Revenue in 2026 was $21.4M, up 12% on the year.

Gross margin is 41% overall (bread 28%, cakes 63%). Flour costs fell 6.5% to $19,400 per month.
Delivery time dropped from 22 hours to 14 hours after a second depot opened. The OV-400 oven costs $48,500.
The bakery has mills in Leith, Oban and Wick.

"We would rather bake less than bake badly," said the founder. Recipes are at https://harbour.example/recipes.

| Feature | OV-400 | OV-500 |
|---|---|---|
| Capacity | 600 kg | 950 kg |
| Lowest setting | -25°C | -30°C |
""",
    "archive/plan_2024.md": "# Van plan, June 2024\n\nNOTE: superseded.\n\nThe fleet will have 85 vans.\n",
    "loaves.csv": "Year,Loaves (thousands),Waste (%)\n2022,310.5,4.2\n2023,342.0,3.9\n2024,398.4,3.1\n2025,427.3,2.6\n",
    "港灣.md": """# 港灣麵包坊

港灣麵包坊現有25家門市，包括旗艦店4家、社區店16家、車站店3家、機場店2家。吐司與蛋糕各佔營收27.8%和8.9%。
2024年營收為3,220萬元，較前一年增加15%。中央廚房於2010年12月啟用，面積2,052平方公尺。
""",
}


@cache
def library():
    return Library([read(name, text.encode()) for name, text in SOURCES.items()])


@cache
def facts():
    tables = library().tables
    return [*library().facts, *(fact for table in tables for fact in library().rows(table) + library().summary(table))]


def text(markdown, notices=()):
    """`{words}` cites the first fact that has those words."""
    cited = {}

    def marker(found):
        fact = next(fact for fact in facts() if found[1] in fact.text)
        cited[fact.id] = fact
        return f"[^{fact.id}]"

    markdown = re.sub(r"(?<=\S)\{([^{}\"\n]+)\}", marker, markdown)
    return Text(markdown=markdown, facts=list(cited.values()), notices=list(notices))


def uncited(markdown):
    return re.sub(r"\{[^{}]+\}", "", markdown)


def article(*bodies, language="en", engine="model", title="", headings=(), words=0, notices=()):
    sections = []
    for n, body in enumerate(bodies):
        heading = headings[n] if headings else ""
        spec = SectionSpec(heading=heading, goal="", words=words, facts=facts())
        sections.append(Section(id=f"s{n + 1}", heading=heading, spec=spec, text=text(body, notices)))
    return Article(
        job="j1", title=title, language=language, kind="analysis", engine=engine, created=0, sections=sections
    )


def review(*bodies, contract=None, options=None, **fields):
    written = article(*bodies, **fields)
    terms = {"request": "", "kind": "analysis", "language": written.language, "words": 0, "words_asked": True}
    return check_article(written, Contract(**terms | (contract or {})), **(options or {}))


def kinds(problems):
    return [problem.kind for problem in problems]
