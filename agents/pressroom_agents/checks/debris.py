"""What a model leaves behind that was never meant for the reader."""

import re
from collections.abc import Iterator

from pressroom_agents.checks.body import Body
from specs.verdict import Problem

_DEBRIS = {
    "This is the model's own reasoning or markup. Remove it.": (
        r"</?(?:think|thinking|reasoning|scratchpad|tool_call)>|<\|\w{1,30}\|>|\[/?INST\]"
    ),
    "This is raw JSON. Give the text itself, and put an example in a code block.": (
        r"^[ \t]*\[?\{\s{0,20}\"\w{1,40}\"\s?:|\"(?:markdown|text|content|body)\"\s?:\s?\"|\\n\\n|\"\s?\}\s{0,9}\Z"
    ),
    "This is a placeholder. Write the words, or remove it.": (
        r"[\[<【（(](?:todo|tbd|insert|placeholder|your [a-z]+ here|add [a-z ]{1,30} here"
        r"|待補|待填|請?插入|請?填入|此處)"
        r"[^\]>】）)\n]{0,80}[\]>】](?!\()"
        r"|（待[補填]充?）|lorem ipsum|^[ \t]*(?-i:TODO|TBD)(?:[:：]|$)|\b(?-i:XX+) ?%"
    ),
    "This speaks to whoever asked for the text, not to its reader. Remove it.": (
        r"\bas an AI(?: language model|,)|[身作]為(?:一個)? ?AI ?(?:語言模型|助理)?，"
        r"|\A\s{0,9}(?:sure|certainly)[,!] here"
        r"|\A\s{0,9}here(?: is|'s|’s) (?:the|your|a) (?:\w+ )?(?:section|draft|rewrite|article)\b"
        r"|\A\s{0,9}(?:好的[，！])?以下是[^。\n]{0,20}(?:段落|章節|草稿|改寫)"
        r"|let me know if you(?:'d| would)? (?:like|need|want) (?:me|any)"
    ),
}
_PATTERNS = {reason: re.compile(pattern, re.IGNORECASE | re.MULTILINE) for reason, pattern in _DEBRIS.items()}


def check_debris(body: Body) -> Iterator[Problem]:
    for reason, pattern in _PATTERNS.items():
        for found in pattern.finditer(body.outside_code):
            if not body.says(found[0].strip()):
                yield body.problem("debris", found.span(), reason)
    if (
        len(body.blocks) == 1
        and body.blocks[0].kind == "code_block"
        and body.blocks[0].info in ("markdown", "md", "json")
    ):
        yield body.problem("debris", body.blocks[0].span, "The whole text is inside a code fence. Give it without.")
