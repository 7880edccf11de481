"""What a citation's footnote says: file, place and quote, or the calculation."""

from pressroom_agents.render.tree import Node, linkable, text_node
from pressroom_agents.render.wording import Wording
from specs.fact import Fact


def footnote(fact: Fact, words: Wording) -> list[Node]:
    source = text_node(words.stated.get(fact.source, fact.source))
    if linkable(fact.source):
        source = Node("link", children=[Node("raw", text=source.text)], info=fact.source)
    where = words.comma + words.place(fact.place) if fact.place else ""
    if fact.superseded_by is not None:
        where += words.aside.format(
            words.superseded.format(fact.superseded_by) if fact.superseded_by else words.outdated
        )
    return [source, text_node(where + words.colon), *_quote(fact, words)]


def _quote(fact: Fact, words: Wording) -> list[Node]:
    if fact.kind == "code":
        lines = [line for line in fact.text.splitlines() if line.strip() and not line.startswith(("```", "~~~"))]
        return [Node("code", text=text_node("".join(lines[:1])).text.strip()), text_node(" …" * (len(lines) > 1))]
    if fact.kind == "passage":
        return [text_node(words.quoted.format(fact.text))]
    return [text_node(fact.text)]
