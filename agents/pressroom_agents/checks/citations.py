"""Citations resolve to facts, and each quoted sentence has one."""

import re
from collections.abc import Iterator

from pressroom_agents.checks.body import Body
from pressroom_agents.language.words import HAN
from pressroom_agents.markdown.markup import Statement
from specs.verdict import Problem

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


def check_cited(body: Body) -> Iterator[Problem]:
    """For the quote engine, whose every sentence is a source's."""
    for statement in body.statements:
        own, near, _ = body.cited_from(statement)
        shares = near and body.block_of(statement).kind in ("list", "table", "quote")
        exempt = statement.kind == "heading" or says_not_covered(statement) or body.led_into(statement)
        if statement.text.strip() and not (own or shares or exempt):
            reason = "This sentence has no citation. Cite the fact that it is from, or drop it."
            yield body.problem("citation", statement.span, reason)


def says_not_covered(statement: Statement) -> bool:
    return bool(_NOT_COVERED.search(statement.text))


def _is_index(body: Body, found: re.Match[str]) -> bool:
    """Whether it is the [1] of items[1], by the name's being in the text's code or standing among Chinese."""
    name = _NAME_BEFORE.search(found.string, max(0, found.start() - 40), found.start())
    if not name or not found[0].startswith("["):
        return False
    return bool(name[1]) or any(name[2] in node.text for node in body.nodes("code", "code_block"))
