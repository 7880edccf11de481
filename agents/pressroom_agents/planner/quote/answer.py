"""The facts that answer a question, or none. Sharing its topic is not answering it."""

import re

from pressroom_agents.planner.quote.material import Material
from pressroom_agents.planner.quote.phrasing import aspects_of, without_aspects
from pressroom_agents.runtime.quoting.quotable import heading_of, leans
from pressroom_agents.runtime.quoting.relevance import Topic, name_of, terms_of
from pressroom_agents.runtime.quoting.selection import repeats
from pressroom_agents.sources.words import sentences
from specs.fact import Fact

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
        r"\d{4}|\d ?(?:[年月日點]|[ap]m)|\d:\d|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|\w+day)|[週周]",
    ),
    (r"\bwho\b|誰", r"(?-i:[A-Z][a-z]+)|[^\x00-\xff]"),
    (r"\bwhy\b|為什麼|為何", r"because|due to|caus|reason|so that|since|after|因|由於|為了|導致"),
]
_FRAME = re.compile(
    r"(?i)\b(?:according to [^,]+,|please|tell me|exactly|located|called|name of|take|last|go|use[sd]?)\b"
    r"|請問|根據[^，]+，|總?共有?|位[於在]|哪裡|[是有在]|[所座個家位人種次]?[?？]"
)
_COUNTED = re.compile(
    r"(?i)how many (?:\w+ )??(?P<en>\w+s|people|staff)\b|(?:多少|幾)[個座所家位名間條種]?(?P<zh>[^\W\d]{2})[?？]"
)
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
    if named := [fact for aspect, fact in fitting if aspect == "named"]:
        return named[:2]
    if wanted := [fact for aspect, fact in fitting if aspect in aspects]:
        low = re.search(r"(?i)lowest|least|fewest|smallest|worst|weakest|最[低少小差]", question)
        return [next((fact for fact in wanted if low and re.search("low|最低", fact.text)), wanted[0])]
    rows = [fact for fact in material.library.search(question, 20) if fact.kind == "row" and fact.superseded_by is None]
    for row in rows:
        if terms_of(row.cells[0].row) & terms_of(question) and _answers(topic, terms_of(f"{row.text} {row.context}")):
            return [row]
    return []
