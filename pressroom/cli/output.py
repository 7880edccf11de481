"""Printing. Text from briefs, sources and models cannot steer the terminal."""

import json
import re
import sys
from typing import Any

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def inert(text: str) -> str:
    return _CONTROL.sub("�", text)


def show(text: str) -> None:
    print(inert(text), flush=True)


def say(text: str) -> None:
    print(inert(text), file=sys.stderr, flush=True)


def show_json(value: Any, indent: int | None = 2) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=indent), flush=True)


def result(as_json: bool, value: Any, text: str) -> None:
    if as_json:
        show_json(value)
    else:
        show(text)
