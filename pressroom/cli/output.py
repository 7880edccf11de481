"""Printing. Text from briefs, sources and models cannot steer the terminal."""

import json
import os
import re
import sys
from typing import Any

from pressroom.messages.wording import language_of_locale, wording

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def inert(text: str) -> str:
    return _CONTROL.sub("�", text)


def show(text: str) -> None:
    print(inert(text), flush=True)


def worded(message: str) -> str:
    """In the language of the user's locale."""
    return wording(language_of_locale(os.environ)).word(message)


def say(message: str, label: str = "") -> None:
    text = f"{worded(label)}: {worded(message)}" if label else worded(message)
    print(inert(text), file=sys.stderr, flush=True)


def show_json(value: Any, indent: int | None = 2) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=indent), flush=True)


def result(as_json: bool, value: Any, text: str) -> None:
    if as_json:
        show_json(value)
    else:
        show(text)
