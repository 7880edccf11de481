"""A Word document's runs, made into the text that a reader of the page sees."""

from collections.abc import Iterator

from docx.oxml.ns import nsmap, qn
from lxml import etree
from lxml.etree import _Element as Element

from pressroom_agents.sources.readers.office import equation, in_unicode, raised

VALUE = qn("w:val")
_RUN, _TEXT, _PROPERTIES = qn("w:r"), qn("w:t"), qn("w:rPr")
_OFF = ("0", "false", "off")
# Deleted and moved text, the second copy that Word keeps of every text box, and pronunciation guides.
_GONE = etree.XPath(
    "//w:moveFrom | //w:del[*] | //w:tr[w:trPr/w:del] | //*[local-name()='Fallback'] | //w:rt", namespaces=nsmap
)
_PLACEHOLDERS = etree.XPath("//w:sdt[w:sdtPr/w:showingPlcHdr]", namespaces=nsmap)  # "Click here to enter text."
_EQUATIONS = etree.XPath("//m:oMathPara | //m:oMath[not(ancestor::m:oMathPara or ancestor::m:oMath)]", namespaces=nsmap)
_LEAST_RISE = 4  # half-points

Properties = dict[str, Element]


class Styles:
    def __init__(self, styles: Element) -> None:
        self._styles = {style.get(qn("w:styleId")): style for style in styles.iter(qn("w:style"))}
        self._known: dict[str, Properties] = {}

    def name(self, style: str) -> str:
        return value(self._styles[style], qn("w:name")).lower() if style in self._styles else ""

    def outline_level(self, style: str) -> str:
        levels = (value(each, f"{qn('w:pPr')}/{qn('w:outlineLvl')}") for each in self._lineage(style))
        return next(filter(None, levels), "")

    def of_run(self, run: Element) -> Properties:
        """Its own properties, over those of its style, over those of its paragraph's."""
        paragraph = next(run.iterancestors(qn("w:p")), run)
        outer = value(paragraph, f"{qn('w:pPr')}/{qn('w:pStyle')}")
        own = _properties(run)
        inner = own[qn("w:rStyle")].get(VALUE) if qn("w:rStyle") in own else ""
        return self._inherited(outer) | self._inherited(inner) | own

    def _inherited(self, style: str) -> Properties:
        if style not in self._known:
            ancestors = reversed(list(self._lineage(style)))
            self._known[style] = {tag: each for parent in ancestors for tag, each in _properties(parent).items()}
        return self._known[style]

    def _lineage(self, style: str) -> Iterator[Element]:
        seen = set()
        while style in self._styles and style not in seen:
            seen.add(style)
            yield self._styles[style]
            style = value(self._styles[style], qn("w:basedOn"))


def as_seen(root: Element, styles: Styles, *, hidden: bool) -> bool:
    """Rewrites a part so that its `w:t` elements hold what the page shows. True if hidden text was left out."""
    for gone in _GONE(root):
        gone.getparent().remove(gone)
    for placeholder in _PLACEHOLDERS(root):
        for text in placeholder.iter(_TEXT):
            text.text = ""
    for formula in _EQUATIONS(root):
        run = formula.makeelement(_RUN)
        etree.SubElement(run, _TEXT).text = equation(formula)
        formula.getparent().replace(formula, run)
    left_out = False
    for run in list(root.iter(_RUN)):
        properties = styles.of_run(run)
        concealed = not hidden and _is_on(properties, "w:vanish")
        left_out |= concealed and bool((run.findtext(_TEXT) or "").strip())
        if concealed or _is_on(properties, "w:strike") or _is_on(properties, "w:dstrike"):
            run.getparent().remove(run)
        else:
            _show(run, properties)
    return left_out


def value(element: Element, path: str) -> str:
    found = element.find(path)
    return "" if found is None else str(found.get(VALUE, ""))


def _show(run: Element, properties: Properties) -> None:
    fonts, position, align = (properties.get(qn(tag), {}) for tag in ("w:rFonts", "w:position", "w:vertAlign"))
    rise = position.get(VALUE, "")
    is_raised = align.get(VALUE) == "superscript" or (rise.isdigit() and int(rise) >= _LEAST_RISE)
    for each in run.iterchildren(_TEXT, qn("w:sym")):
        if each.tag == _TEXT:
            text = in_unicode(each.text or "", fonts.get(qn("w:ascii"), ""))
        else:
            text = in_unicode(chr(int(each.get(qn("w:char"), "20"), 16)), each.get(qn("w:font"), ""))
            symbol, each = each, run.makeelement(_TEXT)
            run.replace(symbol, each)
            text = text if text.isprintable() else " "
        each.text = raised(text) if is_raised else text


def _properties(element: Element) -> Properties:
    found = element.find(_PROPERTIES)
    return {} if found is None else {each.tag: each for each in found}


def _is_on(properties: Properties, tag: str) -> bool:
    return qn(tag) in properties and properties[qn(tag)].get(VALUE) not in _OFF
