"""Mathematics as Word's own equations (OMML), which stay editable."""

from typing import Any

from docx.oxml import OxmlElement
from docx.oxml.ns import qn

from pressroom_agents.formats.mathematics import LARGE_OPERATORS, TOKENS, Math, fences

# For each element of MathML: Word's, and Word's names for its operands in MathML's order.
_SCRIPTS = {
    "msub": ("sSub", "e", "sub"),
    "msup": ("sSup", "e", "sup"),
    "msubsup": ("sSubSup", "e", "sub", "sup"),
    "munderover": ("sSubSup", "e", "sub", "sup"),
    "munder": ("limLow", "e", "lim"),
    "mover": ("limUpp", "e", "lim"),
}
_LIMITS = {"msub": ("sub",), "munder": ("sub",), "msup": ("sup",), "mover": ("sup",)}
# LibreOffice reads an equation as a formula, in which a sign needs its operand and a bracket its partner.
_NOTHING = "\u200b"
_UNPAIRED = ("", "(", ")", "[", "]", "{", "}", "|", "′")
_ACCENTS = {"^": "\u0302", "~": "\u0303", "¯": "\u0305", "―": "\u0305", "˙": "\u0307", "¨": "\u0308", "→": "\u20d7"}


def equation(math: Math, *, display: bool) -> Any:
    inline = _of("oMath", *_row([math]))
    return _of("oMathPara", inline) if display else inline


def _of(name: str, *children: Any, **properties: str) -> Any:
    element = OxmlElement(f"m:{name}")
    if properties:
        settings = (OxmlElement(f"m:{key}", {qn("m:val"): value}) for key, value in properties.items())
        element.append(_of("rPr" if name == "r" else f"{name}Pr", *settings))
    element.extend(children)
    return element


def _row(items: list[Math]) -> list[Any]:
    elements = []
    waiting = list(items)
    while waiting:
        item = waiting.pop(0)
        if item.tag in _SCRIPTS and item.children[0].text in LARGE_OPERATORS:
            elements.append(_large_operator(item, waiting[:1]))
            del waiting[:1]
        else:
            elements += _elements(item)
    return elements


def _slot(name: str, *items: Math) -> Any:
    return _of(name, *_row(list(items)))


def _elements(math: Math) -> list[Any]:
    parts = math.children
    if math.tag in TOKENS:
        return [_run(math)]
    if math.tag == "msup" and parts[1].text == "′":  # the sign is raised already
        return _row(parts)
    if math.tag == "mover" and parts[1].text in _ACCENTS:
        return [_of("acc", _slot("e", parts[0]), chr=_ACCENTS[parts[1].text])]
    if math.tag in _SCRIPTS:
        name, *operands = _SCRIPTS[math.tag]
        return [_of(name, *map(_slot, operands, parts))]
    match math.tag:
        case "mfrac":
            line = "noBar" if math.attributes.get("linethickness") == "0" else "bar"
            return [_of("f", _slot("num", parts[0]), _slot("den", parts[1]), type=line)]
        case "msqrt":
            return [_of("rad", _slot("deg"), _slot("e", *parts), degHide="1")]
        case "mroot":
            return [_of("rad", _slot("deg", parts[1]), _slot("e", parts[0]))]
        case "mtable":
            return [_of("m", *(_of("mr", *(_slot("e", *cell.children) for cell in row.children)) for row in parts))]
    if fenced := fences(math):
        opening, inner, closing = fenced
        return [_of("d", _slot("e", *inner), begChr=opening, endChr=closing)]
    return _row(parts)


def _run(token: Math) -> Any:
    text = _of("t")
    text.text = token.text or _NOTHING
    text.set(qn("xml:space"), "preserve")
    is_word = token.tag == "mi" and (len(token.text) > 1 or token.attributes.get("mathvariant") == "normal")
    is_text = token.tag == "mtext" or token.text in _UNPAIRED
    return _of("r", text, nor="1") if is_word or is_text else _of("r", text)


def _large_operator(math: Math, operand: list[Math]) -> Any:
    sign, *scripts = math.children
    limits = dict(zip(_LIMITS.get(math.tag, ("sub", "sup")), scripts, strict=True))
    slots = [_slot(name, limits[name]) if name in limits else _slot(name) for name in ("sub", "sup")]
    hidden = {f"{name}Hide": "1" for name in ("sub", "sup") if name not in limits}
    place = "undOvr" if math.tag.startswith(("munder", "mover")) else "subSup"
    return _of("nary", *slots, _slot("e", *operand), chr=sign.text, limLoc=place, **hidden)
