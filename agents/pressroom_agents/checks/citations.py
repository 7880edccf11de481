"""Citations resolve to facts, and what needs one has one."""

import re
from collections.abc import Iterator

from pressroom_agents.checks.body import Body
from pressroom_agents.checks.quantities.counting import is_counted
from pressroom_agents.checks.quotations import quotations
from pressroom_agents.language.words import HAN, count_words
from pressroom_agents.markdown.markup import Statement
from specs.verdict import Problem

_TRANSITION = 28  # words
_CLOSING = 50

_INVENTED = re.compile(
    r"(?<=[.。,，;；])[ ]?\[[1-9]\d?\](?!\()|(?<![_\]])\[[1-9]\d?\](?:\[\d\d?\])*(?=[.。,，;；]|[ ]*$)"
    r"|【[^】\n]{0,20}\d[^】\n]{0,2}】(?=[.。,，;；]|[ ]*$)|【[^】\n]{0,20}†[^】\n]{0,40}】"
    r"|[\[(（](?i:sources?|ref|cite|citation|fact|資料來源|來源|出處)[ ]?(?:[:：]|\d|needed)[^\])）\n]{0,100}[\])）]"
    r"|[(（](?P<author>[A-Z][A-Za-z-]{1,30})(?:[ ]et[ ]al\.?[,，]?|(?:[ ](?:&|and)[ ][A-Z][a-z]{1,30})?[,，])"
    r"[ ]?(?:19|20)\d\d[a-z]?[)）]"
    r"|^(?:\#{1,6}[ ]|\*\*)(?i:references|bibliography|works[ ]cited|參考(?:資料|文獻))[:：*]*[ ]*$",
    re.MULTILINE,
)
_NAME_BEFORE = re.compile(rf"([{HAN}] ?)?([a-z_][a-z_0-9]*)$")
_MISSHAPEN = re.compile(r"[\[(【（]\^?([A-Za-z0-9]{2,20})[\])】）]")
_NOT_COVERED = re.compile(
    r"\b(?:sources?|documents?|materials?|data|records?|reports?|tables?|files?|brief)\b[^.]{0,50}"
    r"(?:\b(?:not|no|nothing|silent|lacks?|omits?)\b|n['’]t)"
    r"|\b(?:not|no|none|nothing|neither)\b[^.]{0,80}\b(?:sources?|documents?|materials?)\b"
    r"|(?:資料|來源|文件|報告)[^。]{0,16}(?:[未無]|沒有|缺[乏少]|不足|不含)",
    re.IGNORECASE,
)


def check_markers(body: Body) -> Iterator[Problem]:
    """Citations of nothing, in our own form or in one that a model made up."""
    for node in body.nodes("cite"):
        if node.text not in body.facts:
            yield body.problem(
                "citation", node.span, "No fact has this id. Cite one that was given, or drop the claim."
            )
    for node in body.nodes("definition"):
        yield body.problem("citation", node.span, "Footnotes are made from the cited facts. Remove this one.")
    for found in _INVENTED.finditer(body.outside_code):
        if not body.says(found["author"] or found[0].strip()) and not _is_index(body, found):
            yield body.problem(
                "citation", found.span(), "This looks like a citation, but leads to no source. Remove it."
            )
    for found in _MISSHAPEN.finditer(body.outside_code):
        if found[1] in body.facts and not found[0].startswith("[^"):
            yield body.problem("citation", found.span(), f"Write this citation as [^{found[1]}].")


def check_cited(body: Body, *, every_sentence: bool, hard_facts_only: bool) -> Iterator[Problem]:
    quoting = {body.at(span[0]).span[0] for span in quotations(body)}
    any_cited = any(statement.cited for statement in body.statements)
    for paragraph in body.paragraphs:
        bare = [s for s in paragraph if s.kind != "heading" and s.text.strip() and not body.cites(s)]
        leans = len(bare) < len(paragraph)
        reasons = [(s, _needs_own(body, s, every_sentence, not leans and s.span[0] in quoting)) for s in bare]
        yield from (body.problem("citation", statement.span, reason) for statement, reason in reasons if reason)
        settled = not bare or leans or hard_facts_only or any(reason for _, reason in reasons)
        if not settled and _asserts(body, paragraph, any_cited):
            reason = "Nothing in this paragraph is cited. Cite the facts that it rests on, or drop it."
            yield body.problem("citation", (paragraph[0].span[0], paragraph[-1].span[1]), reason)


def says_not_covered(statement: Statement) -> bool:
    return bool(_NOT_COVERED.search(statement.text))


def _is_index(body: Body, found: re.Match[str]) -> bool:
    """Whether it is the [1] of items[1], by the name's being in the text's code or standing among Chinese."""
    name = _NAME_BEFORE.search(found.string, max(0, found.start() - 40), found.start())
    if not name or not found[0].startswith("["):
        return False
    return bool(name[1]) or any(name[2] in node.text for node in body.nodes("code", "code_block"))


def _needs_own(body: Body, statement: Statement, every_sentence: bool, quotes: bool) -> str:
    gap = says_not_covered(statement)
    for claims in body.claims(statement):
        counts = claims.counts(items=body.items(statement))
        for claim in claims.firm:
            if not (gap and claim.quantity.is_date) and not is_counted(claim, claims.text, counts):
                return f"This sentence gives {claim.written} without a citation. Cite the fact that states it."
    if quotes:
        return "This quotation has no citation. Cite the fact that it is from."
    if every_sentence and not gap and not body.led_into(statement):
        return "This sentence has no citation. Cite the fact that it is from, or drop it."
    return ""


def _asserts(body: Body, paragraph: list[Statement], any_cited: bool) -> bool:
    """Whether an uncited paragraph does more than lead in, link, close, or say what the sources lack."""
    if any(says_not_covered(statement) for statement in paragraph):
        return False
    told = [s for s in paragraph if not s.text.rstrip().endswith(("?", "？", ":", "："))]
    block = body.block_of(paragraph[0])
    if block.kind in ("list", "table"):  # judged whole, at its first item, since each item alone is short
        is_first = len(body.within((block.span[0], paragraph[0].span[0]))) == 0
        told = body.within(block.span) if is_first else []
        if any(statement.cited for statement in told):
            return False
    allowed = _CLOSING if paragraph is body.paragraphs[-1] else _TRANSITION
    return sum(count_words(statement.text, "en") for statement in told) > (allowed if any_cited else 0)
