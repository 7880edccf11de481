"""The codes of the messages that the source can say. Run it to list those that a catalogue lacks or no longer needs."""

import ast
import re
import tomllib
from itertools import count
from pathlib import Path

from pressroom.messages.message import PLACE, sentences
from pressroom.messages.wording import CATALOGUES

ROOT = Path(__file__).parents[2]
PACKAGES = ("specs", "blackboard", "agents", "pressroom")
# These are said to a model or a programmer, never to a user.
NOT_FOR_USERS = {
    "ValueError",
    "RuntimeError",
    "UserError",
    "AttributeError",
    "Field",
    "compile",
    "ToolError",
    "warning",
}
NOT_TO_USERS = ("/mcp/", "/queries/", "/look_up", "/source_map", "/fact_question", "/language/numbers/", "/cues")
_WHOLE_SENTENCE_BEFORE = re.compile(r"^(\{0\} )+(?=[A-Z`][a-z])")


def catalogue(language):
    return tomllib.loads((CATALOGUES / f"{language}.toml").read_text(encoding="utf-8"))


def codes():
    """Each code, with the file that says it."""
    found = {}
    for path in sorted(path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        if any(part in path.as_posix() for part in NOT_TO_USERS):
            continue
        for literal in _literals(ast.parse(path.read_text(encoding="utf-8"))):
            for sentence in sentences(literal.strip()):
                found.setdefault(_numbered(_WHOLE_SENTENCE_BEFORE.sub("", sentence)), path.relative_to(ROOT))
    return found


def is_sentence(code):
    """One with few words around its values would fit a model's sentences too, so [parts] has each of its uses."""
    words = len(re.findall(r"\b[a-zA-Z]{2,}\b", code))
    is_pattern = "\\" in code or "|" in code or code.endswith(" ?")  # or SQL
    enough = words > (2 if PLACE.search(code) else 1)
    return code.isprintable() and code.endswith((".", "?")) and enough and not is_pattern


def missing(language):
    worded = catalogue(language)
    known = worded["sentences"] | worded["parts"]
    return {code: path for code, path in codes().items() if is_sentence(code) and code not in known}


def _literals(node):
    match node:
        case ast.Expr(value=ast.Constant()):
            return
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)) if name in NOT_FOR_USERS:
            return
        case ast.Constant(value=str(text)):
            yield re.sub(r"\{\w*\}", "{0}", text)
        case ast.JoinedStr(values=parts):
            yield "".join(part.value if isinstance(part, ast.Constant) else "{0}" for part in parts)
            for part in parts:
                if isinstance(part, ast.FormattedValue):
                    yield from _literals(part.value)
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _literals(child)


def _numbered(sentence):
    places = count()
    return PLACE.sub(lambda _: f"{{{next(places)}}}", sentence)


if __name__ == "__main__":
    for code, path in missing("zh-TW").items():
        print(f"missing\t{path}\t{code}")
    for code in catalogue("zh-TW")["sentences"].keys() - codes().keys():
        print(f"unused\t\t{code}")
