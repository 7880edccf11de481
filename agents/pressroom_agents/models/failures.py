"""Every way that a call goes wrong, how often it is tried, and what the user is told in the end."""

import random
import re
import time
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime

from pressroom_agents.runtime.settings import Settings
from specs.errors import Failed, Fatal

FIRST_PAUSE = 0.5
LONGEST_PAUSE = 30
LONGEST_RETRY_AFTER = 300


@dataclass(frozen=True)
class Kind:
    name: str
    cause: str
    mend: str  # {setting} is the one that chose the model
    tries: int = 1
    stop: type[Failed] = Failed
    pause: bool = False  # back off before the next try
    correct: bool = False  # show the model what was wrong


_RETRY = "`pressroom retry` continues from what is done."
_ABLER = "Choose an abler model in {setting}, then `pressroom retry`."
_CONTEXT = "Give the model a larger context and set PRESSROOM_CONTEXT_TOKENS to it, or ask for less."

RATE_LIMIT = Kind("rate limit", "is rate-limited", f"Lower PRESSROOM_MAX_CALLS. {_RETRY}", 12, pause=True)
OUTAGE = Kind("server error", "keeps failing at its server", _RETRY, 8, pause=True)
UNREACHABLE = Kind(
    "unreachable", "cannot be reached", "Start its server, or correct OPENAI_BASE_URL.", 4, Fatal, pause=True
)
STALL = Kind("time-out", "went silent", f"If it is only slow, raise PRESSROOM_TIMEOUT_SECONDS. {_RETRY}", 4)
QUOTA = Kind("no quota", "has no quota left", f"Add credit or wait; {_RETRY}", stop=Fatal)
BAD_KEY = Kind("bad key", "was not given a valid key", "Check OPENAI_API_KEY.", stop=Fatal)
FORBIDDEN = Kind("forbidden", "is not open to this key", "Check OPENAI_API_KEY and {setting}.", stop=Fatal)
NO_MODEL = Kind("unknown model", "is unknown to the server", "Check {setting}.", stop=Fatal)
NO_API = Kind(
    "wrong address",
    "is not at an OpenAI-compatible address",
    "Check OPENAI_BASE_URL, which usually ends in /v1.",
    stop=Fatal,
)
BLIND = Kind("no vision", "cannot read pictures", "Name one that can in PRESSROOM_VISION_MODEL.", stop=Fatal)
BAD_REQUEST = Kind("bad request", "rejected the request", "Check that {setting} names a model for this use.")
UNSUPPORTED = Kind("unsupported", "lacks a feature", "Choose another model in {setting}.", 6)
TOO_LONG = Kind("prompt too long", "cannot hold the prompt", _CONTEXT, 16)
TRUNCATED = Kind("truncated", "was cut off before the end of its reply", _CONTEXT, 3, correct=True)
RUNAWAY = Kind("runaway", "would not stop writing", _ABLER, 3, correct=True)
REFUSAL = Kind("refusal", "refused", "Reword the brief, or choose another model in {setting}.", 2)
EMPTY = Kind("empty reply", "sent empty replies", _ABLER, 5)
UNREADABLE = Kind("unreadable reply", "gave no readable reply", _ABLER, 5, correct=True)
REJECTED = Kind("invalid reply", "gave no acceptable reply", _ABLER, 3, correct=True)
NO_PICTURE = Kind("no picture", "sent no picture", "Check {setting}.", 2)


class Failure(Exception):
    """One call that went wrong. `detail` is what the server said, or what the model must put right."""

    def __init__(self, kind: Kind, detail: str = "", retry_after: float = 0) -> None:
        super().__init__(detail)
        self.kind, self.detail, self.retry_after = kind, detail, retry_after

    @property
    def summary(self) -> str:
        return f"{self.kind.name}: {self.detail}" if self.detail else self.kind.name

    def explained(self, model: str, settings: Settings) -> str:
        """The one line that a job stops with."""
        said = " ".join(settings.redact(self.detail).split())[:300].rstrip(".")
        mend = self.kind.mend.format(setting=_setting_of(model, settings))
        return f"The model {model} {self.kind.cause}{f' ({said})' if said else ''}. {mend}"


def _setting_of(model: str, settings: Settings) -> str:
    roles = [role for role, chosen in settings.models.items() if chosen == model]
    if not roles:
        return "PRESSROOM_VISION_MODEL" if model == settings.vision_model else "PRESSROOM_IMAGE_MODEL"
    return f"PRESSROOM_{roles[0].upper()}_MODEL or PRESSROOM_MODEL" if len(roles) == 1 else "PRESSROOM_MODEL"


class Tries:
    """Each kind of failure is counted apart, so that a flaky server does not use up a model's second chances."""

    def __init__(self) -> None:
        self.failed: Counter[Kind] = Counter()

    def pause_after(self, failure: Failure) -> float | None:
        """Seconds to wait before the next try, or None if there is to be none."""
        kind = failure.kind
        self.failed[kind] += 1
        if self.failed[kind] >= kind.tries:
            return None
        if not kind.pause:
            return 0
        pause: float = min(FIRST_PAUSE * 2 ** (self.failed[kind] - 1), LONGEST_PAUSE)
        return max(failure.retry_after + random.uniform(0, pause / 2), random.uniform(pause / 2, pause))


_NO_CREDIT = re.compile(r"insufficient.(quota|balance|credit)|billing.(hard.limit|not.active)|credit balance", re.I)
_TOO_LONG = re.compile(
    r"context.(length|size|window)|maximum context|(prompt|input) is too long|too many (input )?tokens"
    r"|request too large|maximum (number of tokens|model length)|reduce the length",
    re.I,
)
_FILTERED = re.compile(r"content.(filter|policy)|moderation.blocked|safety system", re.I)
_BAD_KEY = re.compile(r"api.key.{0,12}(invalid|not valid)|(invalid|incorrect|valid).api.key", re.I)
_NO_MODEL = re.compile(
    r"model.{0,120}(not.found|not exist)|(unknown|invalid|no such|not a valid) model|no models? loaded", re.I
)
_BLIND = re.compile(
    r"image.{0,60}(not |only |un)support|not support.{0,30}(image|vision|multimodal)|not a multimodal", re.I
)


def classify(status: int, said: str, code: str, headers: Mapping[str, str]) -> Failure:
    """Servers agree on little beyond the status, and some answer 400 or 500 to anything, so their words count too."""
    words, wait = f"{code} {said}"[:2000], _retry_after(headers)
    rules = [
        (status == 402 or _NO_CREDIT.search(words), QUOTA),
        (status == 401 or (status == 400 and _BAD_KEY.search(words)), BAD_KEY),
        (status == 413 or _TOO_LONG.search(words), TOO_LONG),
        (status == 429, QUOTA if wait > LONGEST_RETRY_AFTER else RATE_LIMIT),
        (_FILTERED.search(words), REFUSAL),
        (_BLIND.search(words), BLIND),
        (status == 403, FORBIDDEN),
        (status < 500 and _NO_MODEL.search(words), NO_MODEL),
        (status in (404, 405), NO_API),
        (status >= 500 or status in (408, 409), OUTAGE),
    ]
    kind = next((kind for applies, kind in rules if applies), BAD_REQUEST)
    return Failure(kind, f"{status}: {said}", min(wait, LONGEST_RETRY_AFTER))


def _retry_after(headers: Mapping[str, str]) -> float:
    with suppress(KeyError, ValueError):
        return max(0, float(headers["retry-after-ms"]) / 1000)
    with suppress(KeyError, ValueError):
        return max(0, float(headers["retry-after"]))
    with suppress(KeyError, ValueError):
        return max(0, parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time())
    return 0
