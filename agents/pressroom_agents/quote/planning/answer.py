"""The facts that answer a question, or none. Sharing its topic is not answering it."""

import calendar
import re

from pressroom_agents.language.words import sentences
from pressroom_agents.quote.choosing.quotable import heading_of, leans
from pressroom_agents.quote.choosing.relevance import Topic, name_of, terms_of
from pressroom_agents.quote.choosing.selection import repeats
from pressroom_agents.quote.planning.material import Material
from pressroom_agents.quote.planning.phrasing import aspects_of, without_aspects
from pressroom_agents.quote.planning.table_sentences import for_reading
from pressroom_agents.quote.planning.views import SMALL
from specs.fact import Fact, Table

_NUMBER = (
    r"\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve|dozen|hundred|free)\b"
    r"|[一二兩三四五六七八九十百千]|免費"
)
# What a question asks for, and what an answer to it must hold.
_KINDS = [
    (
        r"\bhow (?:many|much|long|old|far|big|large|high|tall|fast|heavy|often)\b"
        r"|多少|多[大長高久遠重]|幾(?![年月點])",
        _NUMBER,
    ),
    (
        r"\bwhen\b|\b(?:what|which) (?:year|date|day|time)\b|何時|什麼時候|[哪幾]一?[年月天點]",
        r"\d{4}|\d ?(?:[年月日點]|[ap]m)|\d:\d|[週周]|\b(?-i:Q[1-4]|May)\b"
        r"|\b(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|june?|july?|aug(?:ust)?|sept?(?:ember)?|oct(?:ober)?"
        r"|(?:nov|dec)(?:ember)?|\w+days?)\b",
    ),
    (r"\bwho\b|誰", r"(?-i:[A-Z][a-z]+)|[^\x00-\xff]"),
    (r"\bwhy\b|為什麼|為何", r"because|due to|caus|reason|so that|since|after|因|由於|為了|導致"),
]
_FRAME = re.compile(
    r"(?i)\b(?:according to [^,]+,|please|tell me|exactly|located|called|name of|take|last|go|use[sd]?"
    r"|came|visited|recorded|reach(?:ed)?)\b"
    r"|請問|根據[^，]+，|總?共有?|位[於在]|哪裡|[是有在]|[所座個家位人種次]?[?？]"
)
_COUNTED = re.compile(
    r"(?i)how many (?:\w+ )??(?P<en>\w+s|people|staff)\b|(?:多少|幾)[個座所家位名間條種]?(?P<zh>[^\W\d]{2})[?？]"
)
_LOW = re.compile(r"(?i)lowest|least|fewest|smallest|worst|weakest|quietest|最[低少小差]")
_ENOUGH = 0.78


def answer(material: Material) -> list[Fact]:
    request = material.contract.request.lstrip("# ")
    asked = [request[start:end] for start, end in sentences(request)]
    questions = [each for each in asked if each.endswith(("?", "？"))] or asked[:1]
    found = [
        fact
        for question in questions[:4]
        for fact in _from_tables(material, question) or _from_prose(material, question)
    ]
    return list({fact.id: fact for fact in found}.values())


def _gist(question: str) -> str:
    for asks, _ in _KINDS:
        question = re.sub(f"(?i){asks}", " ", question)
    return _FRAME.sub(" ", question)


def _from_prose(material: Material, question: str) -> list[Fact]:
    corpus, topic = material.corpus, material.corpus.topic(_gist(question))
    needed = [re.compile(f"(?i){holds}") for asks, holds in _KINDS if re.search(f"(?i){asks}", question)]
    given = re.compile("|".join(map(re.escape, re.findall(r"[\w-]*\d[\w-]*", question, re.ASCII))) or "$^")
    if counted := _COUNTED.search(question):
        needed.append(_count_of(counted["en"] or counted["zh"]))
    # A source's first sentence says what all of it is about.
    openings = {f.source: corpus.said[f.id] & terms_of(f.text[:40]) for f in reversed(corpus.facts)}
    if not needed and (whole := _headed(material, topic)):
        return whole
    merit: dict[str, float] = {}
    for fact in corpus.facts:
        own = corpus.said[fact.id]
        if not (direct := topic.cover(own | terms_of(heading_of(fact)))):
            continue
        around = own | terms_of(f"{fact.context} {name_of(fact)}")
        around |= openings[fact.source]
        if leans(fact):
            around = around.union(*(corpus.said[each.id] for each in material.ties.bundle(fact)))
        if _answers(topic, around) and all(pattern.search(given.sub("", fact.text)) for pattern in needed):
            merit[fact.id] = direct + topic.cover(own, loosely=False) + 0.3 * _closeness(topic, fact.text)
    ranked = sorted((f for f in corpus.facts if f.id in merit and material.ties.bundle(f)), key=lambda f: -merit[f.id])
    best: list[Fact] = []
    for fact in ranked[: 1 if needed else 3]:
        if merit[fact.id] >= 0.9 * merit[ranked[0].id] and not repeats(fact, best):
            best.append(fact)
    return best


def _headed(material: Material, topic: Topic) -> list[Fact]:
    """All that stands under a heading that is the question: a proposal alone would mislead without its outcome."""
    under = [f for f in material.corpus.facts if topic.cover(terms_of(heading_of(f)), loosely=False) >= _ENOUGH]
    return under if len(under) <= 6 and len({fact.context for fact in under}) == 1 else []


def _count_of(noun: str) -> re.Pattern[str]:
    """A number beside the thing counted, and no percentage."""
    stem = re.escape(noun.removesuffix("s").removesuffix("ie"))
    after = rf"{stem}[^\d，。；.;]{{0,14}}\d[\d,.]*+(?!%| ?年)"
    return re.compile(rf"(?i)(?:{_NUMBER})(?:\s(?:[\w-]+\s){{0,2}}|[^\x00-\xff，。、]{{0,2}}){stem}|{after}")


def _answers(topic: Topic, said: frozenset[str]) -> bool:
    """Nearly all of the question is there, and every name and number in it."""
    exact = [c for c in topic.concepts if any(character.isdigit() for term in c.word for character in term)]
    return topic.cover(said) >= _ENOUGH and all(concept.word <= said for concept in exact)


def _closeness(topic: Topic, text: str) -> float:
    """The most of the question that one clause holds."""
    return max(topic.cover(terms_of(clause)) for clause in re.split(r"[,;，；、(]", text))


def _from_tables(material: Material, question: str) -> list[Fact]:
    aspects, topic = aspects_of(question), material.corpus.topic(without_aspects(_gist(question)))
    told = [
        (v, aspect, fact) for v in material.views_for(_gist(question)) for aspect, fact in material.tell(v, question)
    ]
    about = terms_of(" ".join(fact.context for fact in material.corpus.facts[:1]))
    fitting = [(aspect, f) for view, aspect, f in told if _answers(topic, view.said | about | terms_of(f.text))]
    named = [fact for aspect, fact in fitting if aspect == "named"]
    across = next((view.table for view, _, _ in told if view.runs_across), None)
    if (
        across
        and "extremes" in aspects
        and not any(terms_of(r.cells[across.label]) <= terms_of(question) for r in across.rows)
    ):
        return _extreme_across(material, across, question) if fitting else []
    if named and "extremes" not in aspects and not ("change" in aspects and len(named) > 1):
        return named[:2]
    # A record over many years does not answer for one of them, though its name may hold that year.
    spanning = re.search(r"\d{4}", question) and "extremes" in aspects
    if wanted := [
        f for aspect, f in fitting if aspect in aspects and not (spanning and re.search(r"\d ?– ?\d", f.text))
    ]:
        low = _LOW.search(question)
        return [next((fact for fact in wanted if low and re.search("lowest|low point|最低", fact.text)), wanted[0])]
    return _from_rows(material, _with_iso_months(question), extreme="extremes" in aspects)


def _extreme_across(material: Material, table: Table, question: str) -> list[Fact]:
    """With a column for each year, "which had the most in 2024" is asked of that column."""
    views = [view for view in material.views if view.table is table and view.runs_across]
    values = [f for view in views for aspect, f in material.tell(view, question) if aspect == "named" and f.cells]
    values = [fact for fact in values if fact.cells[0].row in {r.cells[table.label] for r in table.rows if not r.total}]
    if len(values) != sum(not row.total for row in table.rows) or len({fact.cells[0].unit for fact in values}) > 1:
        return []
    return [(min if _LOW.search(question) else max)(values, key=lambda fact: fact.cells[0].value or 0)]


def _from_rows(material: Material, question: str, *, extreme: bool) -> list[Fact]:
    topic, asked = material.corpus.topic(without_aspects(_gist(question))), terms_of(question)
    rows = [fact for fact in material.library.search(question, 20) if fact.kind == "row" and fact.superseded_by is None]
    rows = [r for r in rows if terms_of(r.cells[0].row) & asked and _answers(topic, terms_of(f"{r.text} {r.context}"))]
    exact = [row for row in rows if terms_of(row.cells[0].row) <= asked] or rows
    # One of several rows that fit equally would pass for the whole answer.
    found = (
        _extreme(material, rows[0], question) if extreme and rows else [r for r in exact if r.source == exact[0].source]
    )
    return [
        each.model_copy(update={"cells": list(map(for_reading, each.cells))}) for each in found if len(found) <= SMALL
    ]


def _with_iso_months(question: str) -> str:
    """As a table's cells have them."""
    for number, name in enumerate(calendar.month_name[1:], 1):
        question = re.sub(rf"{name} (\d{{4}})|(\d{{4}})年{number}月", rf" \1\2-{number:02} ", question)
    return question


def _extreme(material: Material, like: Fact, question: str) -> list[Fact]:
    """Of the rows with this one's label, such as those of one year, the highest or lowest in the column asked about."""
    label, asked = like.cells[0].row, terms_of(question)
    tables = [table for table in material.library.tables if table.source == like.source]
    values = [
        (cell.value, row)
        for row in (material.library.rows(tables[0]) if len(tables) == 1 and terms_of(label) <= asked else ())
        for cell in row.cells
        if cell.row == label != cell.text and cell.value is not None and terms_of(cell.column) & asked
    ]
    if len(values) < 2 or len({row.id for _, row in values}) < len(values):
        return []
    return [(min if _LOW.search(question) else max)(values, key=lambda each: each[0])[1]]
