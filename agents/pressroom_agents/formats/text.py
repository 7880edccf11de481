"""An edition as plain copy, to paste into a listing or a reply."""

from pressroom_agents.formats.edition import Edition
from pressroom_agents.markdown.tree import LINE_END, Node, plain


def plain_text(edition: Edition) -> str:
    article = edition.article
    copy = edition.is_copy and not any(section.heading for section in article.sections)
    # An answer's title is the question, and copy has a title only if its brief gave one.
    untitled = article.kind == "fact" or (copy and article.request and not article.request.startswith("#"))
    pieces = [_blocks(edition.draft), "" if untitled else edition.title]
    for part in edition.parts:
        pieces.append(_blocks(part.blocks))
        if all(block.kind == "heading" for block in part.blocks):  # a caption is all there is to say
            pieces += [f"{plate.label}{plate.caption}\n{plate.credit}".strip() for plate in part.plates]
    # How the copy was made is for the seller to know, not for the customer whom it is sent to.
    if edition.notes and not (copy and article.sourced):
        pieces.append("—\n" + _blocks(edition.notes, "\n"))
    return "\n\n".join(filter(None, pieces)) + "\n"


def _blocks(nodes: list[Node], gap: str = "\n\n") -> str:
    return gap.join(filter(None, map(_block, nodes)))


def _block(node: Node) -> str:
    match node.kind:
        case "code_block":
            return node.text
        case "quote":
            return _blocks(node.children)
        case "list":
            labels = ("• " if node.number is None else f"{node.number + i}. " for i in range(len(node.children)))
            items = (_blocks(item.children, "\n").replace("\n", "\n   ") for item in node.children)
            return "\n".join(label + item for label, item in zip(labels, items, strict=True))
        case "table":
            return "\n".join(" | ".join(_inlines(cell.children) for cell in row.children) for row in node.children)
        case _:
            return "" if node.info == "source" else _inlines(node.children)


def _inlines(nodes: list[Node]) -> str:
    return "".join(map(_inline, nodes))


def _inline(node: Node) -> str:
    if node.kind == "link" and (label := plain(node.children)) != (url := node.info.removeprefix("mailto:")):
        return f"{label} ({url})"
    if node.kind == "break" or node.info == LINE_END:
        return "\n"
    return "" if node.kind == "cite" else node.text + _inlines(node.children)
