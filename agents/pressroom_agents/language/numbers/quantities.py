"""Finds the quantities of a text, in English or Chinese, and leaves out digits and numerals that state none."""

import re
from dataclasses import replace

from pressroom_agents.language.numbers.formats import standardised
from pressroom_agents.language.numbers.numerals import Numeral, find_numerals, han_value
from pressroom_agents.language.numbers.periods import find_periods
from pressroom_agents.language.numbers.qualifiers import qualify
from pressroom_agents.language.numbers.quantity import Quantity, blanked
from pressroom_agents.language.numbers.units import (
    abbreviated_scale,
    currency_before,
    is_money,
    unit_at,
    unknown_unit_at,
)
from specs.names import Language

_NOT_PROSE = re.compile(
    r"``[^\n]{1,300}?``|`[^`\n]{1,300}`|(?:https?://|www\.)[!-~]+|(?<![\d.])\d{1,4}(?:\.\d{1,5}){2,4}|(?<![\d.])\d{1,3}\.x\b|\b24/7\b"
    r"|\b0x[0-9a-fA-F]+|\b[2-6][DG]\b|(?m:^[ \t]{0,8}\d{1,2}[.)、](?!\d))|(?<![\w.])[(（]\d[)）]|\b\d{1,9}_\w+"
    r"|每一?[十百千]?[百千萬]|每[二兩三四五六七八九十](?=[位個名人家戶])|一{2}|千萬[不別要記]|萬[一萬]|十字|十足|九份|四處(?![，、。])|[星期週周][一二三四五六]"
    r"|\[\d{1,3}(?:, ?\d{1,3}){0,20}\]|\b(?:8|16|32|64)(?:-bit| ?位元)|\b\d{2,5} ?埠|half the (?:battle|story|fun)"
    r"|\bO\([^()\n]{1,20}\)|六張犁|三國|四面|十分(?![鐘之])|百分百|三[五兩](?=[成好])|[數幾上][十百千萬億]{1,3}|獨一無二|一兩|兩三|三天兩頭|兩[岸者難]"
)
_LABEL = re.compile(
    r"(?:\b(?:version|ver\.|release|step|part|chapter|section|figure|fig\.|table|page|line|item|appendix|phase|stage"
    r"|level|tier|type|port|code|status|error|rule|route|room|day|week|no\.|(?-i:HTTP|HTTPS|ISO|IEC|IEEE|RFC|PEP|EN|UL))"
    r"[ /]|(?:版本|步驟|(?<![代發地試意企外])[圖表]|附錄|狀態碼|埠號?) ?|#)$",
    re.IGNORECASE,
)
_PROPER_NAME = re.compile(r"(?<![A-Za-z])([A-Z][A-Za-z+#.]{0,20}[A-Za-z+#]) $")
_ATTACHED = re.compile(r"(?:[A-Za-z_]{1,13}[.]?|[A-Z][A-Za-z]{0,12}[-‑]|[A-Za-z][\d.]{1,8}[-‑.])$")
_SIGN = re.compile(r"(?:(?<![A-Za-z\d%°)\-–])(?<![\d%] )(?:[-−]|(?<![^\s(])–|(\+))|\b(?:minus|negative) |零下 ?|負)$")
_AND_MORE = re.compile(" ?[多餘]")
_HALF_YEAR = re.compile(r" ?H[12](?!\d)")  # "2024 H1" is no number of hours
_NTH = re.compile(r"(?:st|nd|rd|th)\b", re.IGNORECASE)
_SMALL_WORDS = """
    a about above after against all almost also an and another are around as at be been before below between both but by
    can could did during each for from had has have his her if in into is it its just last more nearly of on only or our
    out over per plus roughly saw since so some than that the their then these they this those through to under until up
    versus was we were when where whereas which while who will with within would yet
"""
_FUNCTION_WORDS = frozenset(_SMALL_WORDS.split())
_NOUN = re.compile(r"(?: [A-Z]{1,9}-?\d\w{0,9})?[ -]([A-Za-z][A-Za-z-]{0,30})| ?[多餘大]?([\u4e00-\u9fff])")
_CLASSIFIERS = (
    "個位名人家座所間處條項件種類次台臺輛架艘張本篇部場站區棟層"
    "戶隻頭株棵顆床席票局國省縣款批筆支枚份屆組隊座冊首道門具匹"
)
_TENTHS = re.compile(r" ?成(?![功為立本員長果績熟都分])([一二三四五六七八九\d](?![\d個年])|半)?")
_DISCOUNT = re.compile(" ?折(?![疊舊線返])")
_RANGE = re.compile(r" ?(?:-{1,2}|[–—~～∼至到]|to|and|or|、) ?")
_OF_EVERY = re.compile(r" (?:(?:in|out of)(?: every)?|of every) ")
_SHORT_YEAR = re.compile(r" ?(?:-{1,2}|[–/]) ?")


def find_quantities(text: str, *, loose: bool = False, language: Language = "en") -> list[Quantity]:
    """In the order written. With `loose`, also the words that can bear a number out but often state none."""
    text, scales = standardised(text, language)
    prose = _NOT_PROSE.sub(lambda found: "\0" * len(found[0]), text)
    periods = list(find_periods(prose))
    prose = blanked(prose, [period for period in periods if not period.loose], "\0")
    numerals = [_scaled(numeral, *scales.get(numeral.end, (1, numeral.end))) for numeral in find_numerals(prose)]
    amounts = [amount for numeral in numerals if (amount := _amount(numeral, prose))]
    found = _joined(sorted(periods + amounts, key=lambda quantity: quantity.span), text)
    return [qualify(q, text) if q.kind == "amount" else q for q in found if loose or not q.loose]


def _scaled(numeral: Numeral, scale: float, end: int) -> Numeral:
    if scale == 1:
        return numeral
    return replace(numeral, end=end, value=numeral.value * scale, step=numeral.step * scale, scale=scale)


def _amount(numeral: Numeral, text: str) -> Quantity | None:
    span = (numeral.start, numeral.end)
    before, after = text[max(0, numeral.start - 24) : numeral.start], text[numeral.end : numeral.end + 24]
    plain = Quantity(span, (numeral.start, numeral.figure_end), numeral.value, spelled=numeral.form != "digits")
    if numeral.form == "multiple":
        compared = re.match(r" (?:as|the|that|its|their|what)\b", after) or text[numeral.end - 1] in "dgs倍番"
        return replace(plain, unit="×", loose=not compared)
    if numeral.form == "fraction":
        return _share(plain, text[slice(*span)], before, after)
    if numeral.form == "ordinal" or before.rstrip().endswith("第") or (not plain.spelled and _NTH.match(after)):
        end = numeral.end + (2 if _NTH.match(after) else 0)
        part = re.match(r" ?[章節步段季點]| (?:quarter|half)", text[end : end + 8])
        ordinal = replace(plain, span=(numeral.start, end), kind="ordinal", noun=_noun(text, end))
        return replace(ordinal, loose=plain.spelled or bool(part))
    quantity = _measured(plain, numeral, text)
    if numeral.form == "digits":
        return _in_digits(quantity, text, before)
    if numeral.form == "han":
        return _in_han(quantity, text[slice(*span)], before, after)
    return replace(quantity, loose=quantity.value in (0, 1) and quantity.unit != "%" and not is_money(quantity.unit))


def _measured(plain: Quantity, numeral: Numeral, text: str) -> Quantity:
    currency, start = currency_before(text, numeral.start)
    scale, end = 1.0, numeral.end
    if numeral.form == "digits" and numeral.scale == 1:
        scale, end = abbreviated_scale(text, end, money=bool(currency))
    more = _AND_MORE.match(text, end)
    unit, unit_end = unit_at(text, more.end() if more else end)
    if (currency and unit not in ("元", "$", "USD", "TWD")) or _HALF_YEAR.match(text, end):
        unit = ""
    end = unit_end if unit else end
    value, step, figure = numeral.value * scale, numeral.step * scale, plain.figure
    if not unit and numeral.value <= 10 and (tenths := _TENTHS.match(text, end)):
        units = 5 if tenths[1] == "半" else han_value(tenths[1] or "0")
        value, step, unit, end = value * 10 + units, 1 if units else 10, "%", tenths.end()
        figure = (figure[0], end)
    also = value * 1e6 if text[numeral.end : end] == "m" and scale == 1 else None
    if not unit and 1 < value < 100 and (discount := _DISCOUNT.match(text, end)):  # 八折 is 80%, or 20% off
        value, step = (value * 10, step * 10) if value < 10 else (value, step)
        unit, end, also = "%", discount.end(), 100 - value
    sign = _SIGN.search(text, max(0, start - 9), start)
    if sign:
        start = sign.start()
        value = value if sign[1] else -value
        figure = (start, figure[1]) if not currency and not sign[1] else figure
    return replace(
        plain,
        span=(start, end),
        figure=figure,
        value=value,
        step=step,
        scale=numeral.scale * scale,
        unknown_unit="" if unit or currency else unknown_unit_at(text, end),
        unit=unit if currency in ("", "$") and unit else currency,
        noun="" if unit or currency else _noun(text, end),
        also=also,
        hedge="over" if more or numeral.more else "",
        direction=1 if sign and sign[1] else 0,
    )


def _in_digits(quantity: Quantity, text: str, before: str) -> Quantity | None:
    written = text[slice(*quantity.span)]
    bare = written.replace(".", "").isdecimal()
    if written[0].isdecimal() and (stem := _ATTACHED.search(before)):
        if written.isdecimal() and 1900 <= quantity.value <= 2100 and re.search(r"(?i:FY|mid-|pre-|post-)$", before):
            return replace(quantity, kind="year", noun="")
        after_full_stop = before[-1] == "." and len(stem[0]) > 3 and stem[0][-2].isalpha()
        if not after_full_stop:
            return replace(quantity, kind="code", loose=True, noun=stem[0].lower())
    if written == "12 months" and re.search(r"(?:past|last|next|previous) $", before):
        return replace(quantity, loose=True)  # a way to say "year"
    if not bare:
        return quantity
    counts = bool(re.fullmatch(rf"[a-z-]+s|people|men|women|children|staff|[{_CLASSIFIERS}]", quantity.noun))
    if _LABEL.search(before) and not (counts and quantity.noun.isascii() and before[-2:-1].islower()):
        return replace(quantity, kind="code", loose=True, noun="")
    if len(written) == 4 and written.isdecimal() and 1000 <= quantity.value <= 2100:
        return quantity if counts and not 1900 <= quantity.value <= 2050 else replace(quantity, kind="year", noun="")
    name = _PROPER_NAME.search(before)
    if name and name[1].lower() not in _FUNCTION_WORDS and not counts and not quantity.unknown_unit:
        return replace(quantity, kind="name", loose=True, noun=name[1].lower())
    return quantity


def _in_han(quantity: Quantity, written: str, before: str, after: str) -> Quantity | None:
    """Numerals fill Chinese names and idioms, so they count only before a unit or a measure word."""
    if written == "一" and after.startswith("半"):
        span = (quantity.span[0], quantity.span[0] + 2)
        return replace(quantity, span=span, figure=span, value=50, unit="%", step=10, noun="")
    if written[0] in "百千萬億兆零〇○" and "點" not in written:
        return replace(quantity, loose=True)
    if written == "一":
        return replace(quantity, loose=quantity.unit not in ("%", "×") or after.startswith("成不"))
    large = quantity.value > 99 and any(scale in written for scale in "百千萬億兆")
    large |= bool(re.fullmatch(".十.", written))
    vague = re.fullmatch("[一二三四五六七八九]{2,}", written) or (quantity.unit == "°" and before[-1:] not in "下氏溫")
    counted = (
        quantity.unit
        or large
        or re.match("大(?![學廈道路])", after)
        or (quantity.noun and quantity.noun in _CLASSIFIERS)
    )
    return replace(quantity, loose=(bool(vague) and quantity.also is None) or not counted)


def _share(plain: Quantity, written: str, before: str, after: str) -> Quantity:
    share = replace(plain, value=plain.value * 100, unit="%")
    if written.startswith("百分之"):
        return replace(share, step=0.1 if "點" in written or "." in written else 1)
    # "A third" and "half" are as often an order, a period or a side as they are a share.
    doubtful = written.lower() == "half" or written.lower().startswith("a ") or written.lower().endswith("quarters")
    shares = re.match(r" (?:of|the|its|their|all)\b(?! (?:\d{4}|an? ))|[.,;]|$", after)
    period = re.search(r"(?i:first|second|latter|last|each|per|the|(?:\d|million) ?\w*)[ -]$", before)
    loose = doubtful and (not shares or bool(period)) and not re.search("(?:by|than|about|roughly|nearly) $", before)
    loose |= (before.endswith(" and ") and written == "a half") or written.lower().startswith(("two q", "four q"))
    return replace(share, step=share.value / 5, hedge="", loose=loose and "-" not in written)


def _noun(text: str, position: int) -> str:
    found = _NOUN.match(text, position)
    word = (found[1] or found[2]).lower() if found else ""
    return "" if word in _FUNCTION_WORDS or word in set("的和與及或至到是為多少高低左以") else word


def _joined(quantities: list[Quantity], text: str) -> list[Quantity]:
    """Reads neighbours together: the ends of a range share a unit, and "one in five" is a share."""
    joined: list[Quantity] = []
    for second in quantities:
        first = joined[-1] if joined else None
        gap = text[first.span[1] : second.span[0]] if first else ""
        if first is None or len(gap) > 16:
            joined.append(second)
        elif first.spelled and not first.unit and _OF_EVERY.fullmatch(gap) and first.value < second.value <= 100:
            joined[-1] = _one_in(first, second)
        elif first.kind == "year" and _SHORT_YEAR.fullmatch(gap) and _is_short_year(second, text):
            year = first.value // 100 * 100 + second.value
            is_month = year <= first.value and second.value <= 12 and gap in "-/" and first.value % 100 != 99
            year += 100 if year < first.value else 0
            part = Quantity(second.figure, second.figure, year, kind="year", also=second.value)
            joined.append(replace(part, kind="month", value=second.value, also=None) if is_month else part)
        elif gap == "/" and first.kind == second.kind == "amount" and 0 < first.value < second.value <= 10:
            joined[-1] = _one_in(first, second)
        elif _RANGE.fullmatch(gap) and first.kind in ("amount", "year") and second.kind not in ("name", "code"):
            joined[-1:] = _range(first, second, text, gap.strip())
        else:
            joined.append(second)
    return joined


def _one_in(part: Quantity, whole: Quantity) -> Quantity:
    span, share = (part.span[0], whole.span[1]), part.value / whole.value * 100
    return Quantity(span, span, share, "%", step=share / 5, also=part.value, spelled=True)


def _is_short_year(quantity: Quantity, text: str) -> bool:
    return not quantity.is_date and bool(re.fullmatch(r"\d\d年?", text[slice(*quantity.span)]))


def _range(first: Quantity, second: Quantity, text: str, link: str) -> list[Quantity]:
    bare = first.span[1] == first.figure[1]
    if second.kind != "amount":
        fits = first.value > 99 if second.kind == "year" else first.kind == "amount" and first.value <= 31
        same = bare and fits and not first.unit and not first.spelled and link not in ("and", "or", "to")
        return [replace(first, kind=second.kind, noun="") if same and second.is_date else first, second]
    if first.kind == "year" and (link in ("and", "or", "to", "、") or not second.unit):
        return [first, second]
    written = re.sub(r"[^\d.]", "", text[slice(*second.figure)])
    scale = abs(second.value) / float(written) if re.fullmatch(r"\d+(\.\d+)?", written) and float(written) else 1
    if bare and scale > 99 and abs(first.value) * scale <= abs(second.value) * 10:
        first = replace(first, value=first.value * scale, step=first.step * scale, scale=scale, also=first.value)
    if bare and not first.unit:
        first = replace(first, unit=second.unit, noun=second.noun, kind="amount")
    elif first.unit and not second.unit and not second.noun and link not in ("and", "or", "、"):
        second = replace(second, unit=first.unit)
    return [first, second]
