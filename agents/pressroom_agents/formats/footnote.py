"""What a citation's footnote says: file, place and quote, or the calculation."""

from pressroom_agents.language.wording import Wording
from pressroom_agents.markdown.tree import Node, linkable, text_node
from pressroom_agents.sources.tabular.tables import shown
from specs.fact import Calculation, Fact

_SPELLED_OUT = range(3, 7)  # a long calculation keeps only its two end cells, so two need not be all of them


def footnote(fact: Fact, words: Wording) -> list[Node]:
    source = text_node(words.stated.get(fact.source, fact.source))
    if linkable(fact.source):
        source = Node("link", children=[Node("raw", text=source.text)], info=fact.source)
    where = words.comma + words.place(fact.place) if fact.place else ""
    if fact.superseded_by is not None:
        newer = fact.superseded_by
        where += words.aside.format(words.superseded.format(newer) if newer else words.outdated)
    return [source, text_node(where + words.colon), *_quote(fact, words)]


def _quote(fact: Fact, words: Wording) -> list[Node]:
    if fact.kind == "code":
        lines = [line for line in fact.text.splitlines() if line.strip() and not line.startswith(("```", "~~~"))]
        return [Node("code", text=text_node("".join(lines[:1])).text.strip()), text_node(" …" * (len(lines) > 1))]
    said = fact.text
    if fact.kind == "derived" and 0 < len(cells := [c for c in fact.cells if c.text != c.row]) <= 2:
        # Our own sentence about a table is no evidence for itself, so the cells are given where they are few.
        said = "; ".join(f"{cell.column} ({cell.row}): {shown(cell.text, cell.unit)}" for cell in cells)
    if fact.calculation and fact.calculation.cells:
        return [text_node(said + words.calculated.format(_formula(fact.calculation, words)))]
    return [text_node(words.quoted.format(fact.text) if fact.kind == "passage" else said)]


def _formula(calculation: Calculation, words: Wording) -> str:
    values = [f"({cell.text})" if cell.text.startswith(("-", "−")) else cell.text for cell in calculation.cells]
    first, last, column = values[0], values[-1], calculation.cells[0].column
    few = len(values) in _SPELLED_OUT
    total = " + ".join(values) if few else words.operations["sum"].format(column)
    match calculation.operation:
        case "change":
            return f"{last} − {first}"
        case "percent_change":
            return f"({last} − {first}) ÷ {first} × 100"
        case "ratio":
            return f"{first} ÷ {last}"
        case "share":
            return f"{first} ÷ ({total}) × 100"
        case "sum":
            return total
        case "mean" if few:
            return f"({total}) ÷ {len(values)}"
        case operation:
            return words.operations[operation].format(column)
