"""An article made ready to set: parsed, numbered and given its notices. Every format is written from this."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from pressroom_agents.formats.footnote import footnote
from pressroom_agents.language.locale import locale_of
from pressroom_agents.markdown.proofread import proofread
from pressroom_agents.markdown.tree import Node, parse, plain, text_node, walk
from specs.article import Article, PlacedFigure, Section
from specs.fact import Fact
from specs.lights import section_of

_NUMERIC = re.compile(r"[-−+~≈<>(]?[A-Z]{0,3}[$€£¥]?\s?\d[\d,.]*\s?\S{0,4}|[-–—]?")


@dataclass(frozen=True)
class Plate:
    """A figure with its number."""

    placed: PlacedFigure
    number: int
    label: str  # "Figure 1. "
    caption: str
    credit: str  # where it came from, and whether it was generated
    alt: str

    @property
    def name(self) -> str:
        return self.placed.file.rpartition("/")[2]


@dataclass(frozen=True)
class Part:
    id: str
    blocks: list[Node]  # the section's heading, if it has one, and its text
    plates: list[Plate]


@dataclass(frozen=True)
class Footnote:
    number: int
    fact: Fact
    nodes: list[Node]


class Edition:
    """With `verbatim`, texts are not proofread, so that the nodes' spans index each Text.markdown."""

    def __init__(self, article: Article, *, verbatim: bool = False) -> None:
        self.article = article
        self.language = article.language
        self.words = locale_of(article.language).words
        self.title = text_node(article.title).text
        self.plates: list[Plate] = []
        self._verbatim = verbatim
        self._footnotes: dict[str, Footnote] = {}
        self.parts = [self._part(section) for section in article.sections]
        self.footnotes = list(self._footnotes.values())
        self.draft = list(self._draft())  # blocks that stand before the text
        self.notes = [_paragraph(notice) for notice in notices(article)]  # and after it

    @property
    def summary(self) -> str:
        """The opening words, for a page's description."""
        opening = next((plain(b.children) for p in self.parts for b in p.blocks if b.kind == "paragraph"), "")
        return opening if len(opening) <= 160 else re.sub(r" [!-~]*$", "", opening[:159]) + "…"

    @property
    def slug(self) -> str:
        """A name for addresses and files. The job's id keeps it apart from another article of the same title."""
        words = re.findall(r"[a-z0-9]+", self.title.lower())[:8] if self.language == "en" else []
        return f"{'-'.join(words)[:60].strip('-') or 'article'}-{self.article.job}"

    def _part(self, section: Section) -> Part:
        heading = [Node("heading", children=[text_node(section.heading)], number=2)] if section.heading else []
        plates = [self._plate(placed) for placed in section.figures]
        if section.text is None:
            due = self.article.outcome != "accepted" and not plates and (section.spec is None or section.spec.words)
            blocks = [Node("paragraph", children=[Node("em", children=[text_node(self.words.unfinished)])])]
            return Part(section.id, heading + (blocks if due else []), plates)
        markdown = section.text.markdown
        # The quote engine's sentences are quotations, which proofreading leaves alone.
        if not self._verbatim and self.article.engine != "quote":
            markdown = proofread(markdown, self.language)
        blocks = parse(markdown)
        if blocks and blocks[0].kind == "heading" and plain(blocks[0].children) in (section.heading, self.title):
            del blocks[0]
        root = Node("quote", children=blocks)
        self._settle(root, {fact.id: fact for fact in section.text.facts})
        headings = [node for node in walk(root.children) if node.kind == "heading"]
        levels = sorted({node.number or 0 for node in headings})
        for node in headings:
            node.number = min(6, 2 + len(heading) + levels.index(node.number or 0))
        return Part(section.id, heading + root.children, plates)

    def _settle(self, node: Node, facts: dict[str, Fact]) -> None:
        """Number the citations under a node, in reading order, and drop what has nothing to show."""
        kept: list[Node] = []
        children = (child for child in _tidied(node.children) if child.kind != "definition")
        for cites, run in groupby(children, lambda child: child.kind == "cite"):
            if cites:
                known = {cite.text: cite for cite in run if cite.text in facts}
                for cite in known.values():
                    cite.number = self._number(facts[cite.text])
                kept += sorted(known.values(), key=lambda cite: cite.number or 0)
                continue
            for child in run:
                self._settle(child, facts)
                if child.children or child.kind not in ("paragraph", "heading", "strong", "em", "s", "link"):
                    kept.append(child)
        if node.kind == "paragraph" and kept and all(child.kind == "cite" for child in kept):
            node.info = "source"  # the citation of the code or table above it
            kept.insert(0, text_node(self.words.source))
        if node.kind == "table":
            _align_numbers(kept)
        node.children = kept

    def _number(self, fact: Fact) -> int:
        if fact.id not in self._footnotes:
            self._footnotes[fact.id] = Footnote(len(self._footnotes) + 1, fact, footnote(fact, self.words))
        return self._footnotes[fact.id].number

    def _plate(self, placed: PlacedFigure) -> Plate:
        figure, words, number = placed.figure, self.words, len(self.plates) + 1
        source = figure.credit and words.source + words.colon + words.place(figure.credit)
        generated = None if re.search("AI.generated|AI ?生成", figure.caption) else words.generated.get(figure.method)
        credit = " · ".join(filter(None, [generated, source]))
        caption, credit, alt = (text_node(text).text for text in (figure.caption, credit, figure.alt or figure.caption))
        self.plates.append(Plate(placed, number, words.figure.format(number), caption, credit, alt))
        return self.plates[-1]

    def _draft(self) -> Iterator[Node]:
        article, words = self.article, self.words
        if article.outcome == "accepted":
            return
        yield Node(
            "paragraph", children=[Node("strong", children=[text_node(words.drafts[article.outcome or "running"])])]
        )
        if article.reason:
            yield _paragraph(article.reason)
        headings = {section.id: section.heading for section in article.sections}
        items = []
        for problem in article.problems:
            heading = headings.get(section_of(problem.light or ""))
            quote = words.quoted.format(problem.quote) if problem.quote else ""
            line = words.colon.join(filter(None, [words.comma.join(filter(None, [heading, quote])), problem.reason]))
            items.append(Node("item", children=[Node("paragraph", children=[text_node(line)], tight=True)]))
        if items:
            yield Node("list", children=items)


def has_content(article: Article) -> bool:
    return any(section.text or section.figures for section in article.sections)


def notices(article: Article) -> list[str]:
    """What a reader should know of how the article was made, and of what its sources leave out."""
    words, texts = locale_of(article.language).words, [section.text for section in article.sections if section.text]
    written = any(text.markdown.strip() for text in texts)
    found = [words.quote_engine] if written and article.engine == "quote" else []
    if written and not article.sourced:
        found.append(words.unsourced)
    if article.unverified:
        found.append(words.unverified + words.colon + words.semicolon.join(article.unverified))
    return list(dict.fromkeys([*found, *article.notices, *(notice for text in texts for notice in text.notices)]))


def _paragraph(text: str) -> Node:
    return Node("paragraph", children=[text_node(text)])


def _tidied(nodes: list[Node]) -> list[Node]:
    """A citation sits against the word before it, and outside any link, since it becomes one itself."""
    kept: list[Node] = []
    for node in nodes:
        if node.kind == "cite" and kept and (last := kept[-1]).kind == "text":
            words = last.text.rstrip()
            last.text, last.span = words, (last.span[0], last.span[1] - len(last.text) + len(words))
            kept[-1:] = [last] if words else []
        kept.append(node)
        if node.kind == "link":
            kept += [child for child in walk(node.children) if child.kind == "cite"]
            for parent in walk([node]):
                parent.children = [child for child in parent.children if child.kind != "cite"]
    return kept


def _align_numbers(rows: list[Node]) -> None:
    for column in list(zip(*(row.children for row in rows), strict=True))[1:]:
        values = [plain(cell.children) for cell in column[1:]]
        if not column[0].info and any(values) and all(map(_NUMERIC.fullmatch, values)):
            for cell in column:
                cell.info = "right"
