"""A sentence as its quantities and the words around each, which tell what it is a value of."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from math import exp
from typing import NamedTuple

from pressroom_agents.sources.quantities import find_quantities
from pressroom_agents.sources.quantity import Quantity
from pressroom_agents.sources.words import HAN, fold, terms

_WINDOW = 80  # tokens on either side, which keeps an endless sentence linear
_FAR = 0.6  # the weight of a word at the other end of the sentence
_DECAY = 4.0  # words
_ASIDE = 0.4  # the weight of a word across a comparison
_CHARACTER, _PAIR = 0.5, 0.7  # the weights of one and of two Chinese characters, against a word's 1
_NEIGHBOURS = (0.3, 0.4, 0.3)  # for the same one, two and three tokens on one side

_NTH = {"first": 1, "second": 2, "third": 3, "fourth": 4, "一": 1, "二": 2, "三": 3, "四": 4}
_TOKEN = re.compile(
    r"(?P<quarter>(?:first|second|third|fourth)(?=[ -]quarter)|(?<=第)[一二三四1-4](?=季)|(?<=第 )[1-4](?= 季))"
    r"|(?P<name>[a-z]{1,20}+-?\d[a-z\d]*+)"
    rf"|(?P<han>[{HAN}])|(?P<word>[^\W\d{HAN}]++(?:['’][a-z]+)?)"
    r"|(?P<pause>[,，、()（）—–]|\s-\s)|(?P<stop>[;；。|]|[.!?](?=\s))",
    re.IGNORECASE,
)
_JOINS = frozenset(["and", "but", "while", "whereas", "which", "with", "after", "before", "而", "但", "及", "與", "和"])
# What something is compared with: the words in it and the numbers outside it say little of each other.
_COMPARISON = re.compile(
    r"(?:\b(?:compared|than(?! [$€£]?\d)|versus|vs|against|unlike|instead of|(?:up|down) from|since|over the"
    r"|from(?= (?:\w+ )?[$€£-]?\d)|predecessor|successor|replac\w+|previous|a year (?:earlier|ago))\b"
    r"(?:(?! to [$€£-]?\d)(?:[^,;:()]|,(?=\d))){0,45}"
    r"|(?:相較|相比|(?<![佔占百分])比(?![例率重賽])|較|[高低優]於|去年|前一?代)(?:[^，；。、（）高低多少增成減]){0,20}"
    r"|[從由自](?=[^，；。]{0,12}\d)[^，；。至到增成減降升提]{0,24})",
    re.IGNORECASE,
)


class _Token(NamedTuple):
    start: int
    place: float  # in words from the start, with pauses counted as distance
    form: str
    terms: tuple[tuple[str, float], ...]
    aside: bool


@dataclass(frozen=True, slots=True, eq=False)
class Mention:
    """A quantity, and the terms around it."""

    quantity: Quantity
    written: str
    near: dict[str, float]  # weighted by how near they stand
    beside: frozenset[str] = frozenset()  # the terms on its own side of any comparison
    places: dict[str, float] | None = None  # each term's distance from it: negative before, positive after


def key(quantity: Quantity) -> str:
    """A quantity as a term, since a year or a rank says what its neighbours are values of."""
    return f"#{'month' if quantity.kind == 'month' else ''}{quantity.value:g}"


def mentions(text: str) -> list[Mention]:
    quantities = find_quantities(text, loose=True)
    if not quantities:
        return []
    tokens = _tokens(text, quantities)
    starts = [token.start for token in tokens]
    return [_mention(q, text, tokens, min(bisect_left(starts, q.span[0]), len(tokens) - 1)) for q in quantities]


def label_terms(text: str) -> frozenset[str]:
    """The terms of a heading or a cell's label, as `Mention.near` names them."""
    tokens = _tokens(text, find_quantities(text, loose=True))
    return frozenset(term for token in tokens for term, weight in token.terms if weight > _CHARACTER or len(text) == 1)


def _tokens(text: str, quantities: list[Quantity]) -> list[_Token]:
    aside = bytearray(len(text) + 1)
    for found in _COMPARISON.finditer(text):
        aside[found.start() : found.end()] = b"\1" * len(found[0])
    tokens: list[_Token] = []
    place, position = 0.0, 0
    firm = [q for q in quantities if not q.loose or (q.kind == "name" and text[q.span[0] - 1] == " ")]
    for quantity in [*firm, None]:
        end = quantity.span[0] if quantity else len(text)
        for found in _TOKEN.finditer(text, position, end):
            form = fold(found[0])
            if found.lastgroup in ("pause", "stop"):
                place += 2 if found.lastgroup == "pause" else 5
                continue
            place += (0.5 if found.lastgroup == "han" else 1) + (form in _JOINS)
            previous = tokens[-1].form if tokens and tokens[-1].start == found.start() - 1 else ""
            named = _terms(found.lastgroup, form, previous)
            tokens.append(_Token(found.start(), place, form, named, bool(aside[found.start()])))
        if quantity:
            place += 1
            tokens.append(_Token(end, place, key(quantity), ((key(quantity), 1),), bool(aside[end])))
            place += quantity.kind == "amount"
            position = max(position, quantity.span[1])
    return tokens or [_Token(0, 0, "", (), False)]


def _terms(kind: str | None, form: str, previous: str) -> tuple[tuple[str, float], ...]:
    if kind == "quarter":
        return ((f"q{_NTH.get(form, form)}", 1),)
    if kind == "name":
        return ((form.replace("-", ""), 1.5),)
    if kind == "word":
        return tuple((term, 1) for term in terms(form))
    if not terms(form):
        return ()
    single = (form, _CHARACTER)
    return (single, (previous + form, _PAIR)) if previous and terms(previous) else (single,)


def _mention(quantity: Quantity, text: str, tokens: list[_Token], index: int) -> Mention:
    own = tokens[index]
    near: dict[str, float] = {}
    places: dict[str, float] = {}
    beside = set()
    for token in (*tokens[max(0, index - _WINDOW) : index], *tokens[index + 1 : index + _WINDOW]):
        distance = token.place - own.place
        nearness = _FAR + (1 - _FAR) * exp(-(abs(distance) - 1) / _DECAY)
        nearness *= 1 if token.aside == own.aside else _ASIDE
        for term, weight in token.terms:
            if weight * nearness > near.get(term, 0):
                near[term], places[term] = weight * nearness, distance
            if token.aside == own.aside:
                beside.add(term)
    for length, weight in enumerate(_NEIGHBOURS, 1):
        if index >= length:
            near["<" + " ".join(token.form for token in tokens[index - length : index])] = weight**0.5
        if index + length < len(tokens):
            near[">" + " ".join(token.form for token in tokens[index + 1 : index + 1 + length])] = weight**0.5
    if quantity.noun:
        near[f"={''.join(terms(quantity.noun))}"] = 0.7
    return Mention(quantity, text[slice(*quantity.span)], near, frozenset(beside), places)
