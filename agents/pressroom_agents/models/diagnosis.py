"""From a server's error to a kind of failure. Its code and status decide; its words only where those say too little."""

import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

from pressroom_agents.models import failures
from pressroom_agents.models.failures import Failure, Kind

LONGEST_RETRY_AFTER = 300
_MOST_READ = 2000  # characters of a message

_BY_CODE = {
    "insufficient_quota": failures.QUOTA,
    "billing_hard_limit_reached": failures.QUOTA,
    "billing_not_active": failures.QUOTA,
    "in_flight_budget_exhausted": failures.RATE_LIMIT,  # OpenRouter's 402, which passes as other calls end
    "enforced_spend_limit_reached": failures.QUOTA,  # Anthropic's 429
    "token_limit_exceeded": failures.QUOTA,  # OpenRouter
    "max_tokens_exceeded": failures.TRUNCATED,  # OpenRouter
    "invalid_api_key": failures.BAD_KEY,
    "model_not_found": failures.NO_MODEL,
    "DeploymentNotFound": failures.NO_MODEL,  # Azure
    "context_length_exceeded": failures.TOO_LONG,
    "exceed_context_size_error": failures.TOO_LONG,  # llama.cpp
    "json_validate_failed": failures.UNREADABLE,  # Groq checks the reply itself
    "content_filter": failures.REFUSAL,
    "content_policy_violation": failures.REFUSAL,
    "moderation_blocked": failures.REFUSAL,
    "image_content_policy_violation": failures.REFUSAL,
    "bio_policy": failures.REFUSAL,
    "misalignment_policy_violation": failures.REFUSAL,
}
_BY_STATUS = {
    401: failures.BAD_KEY,
    408: failures.OUTAGE,
    409: failures.OUTAGE,
    413: failures.TOO_LONG,
    503: failures.OVERLOADED,
    529: failures.OVERLOADED,  # Anthropic
}
# An error inside a stream has no status of its own.
_STATUS_OF_CODE = {
    "rate_limit_exceeded": 429,
    "rate_limit_error": 429,
    "too_many_requests": 429,  # Azure
    "no_capacity": 429,  # Azure
    "server_is_overloaded": 503,
    "slow_down": 503,
    "overloaded_error": 529,
    "invalid_prompt": 400,
    "invalid_request_error": 400,
}

_NO_CREDIT = re.compile(r"insufficient.(quota|balance|credit)|credit balance|reached your .{0,30}usage limits", re.I)
_SHARED_CONTEXT_FULL = re.compile(r"context size has been exceeded", re.I)  # llama.cpp and LM Studio
_TOO_LONG = re.compile(
    r"context.(length|size|window)|maximum context|(prompt|input) is too long|too many (input )?tokens"
    r"|request too large|maximum (number of tokens|model length)|reduce the length",
    re.I,
)
_FILTERED = re.compile(r"content.(filter|policy)|safety system", re.I)
_BAD_KEY = re.compile(r"api.key.{0,12}(invalid|not valid)|(invalid|incorrect|valid).api.key", re.I)
_NO_MODEL = re.compile(
    r"model.{0,120}(not.found|not exist)|(unknown|invalid|no such|not a valid) model|no models? loaded"
    r"|^model: \S+$",  # all that Anthropic says
    re.I,
)
_BLIND = re.compile(
    r"image.{0,60}(not |only |un)support|not support.{0,30}(image|vision|multimodal)|not a multimodal"
    r"|no endpoints found that support image|missing data required for image",
    re.I,
)


def diagnose(status: int | None, error: object, headers: Mapping[str, str]) -> Failure:
    """`error` is the body's `error` member. `status` is None for one that came inside a reply that had begun well."""
    fields = _fields(error)
    metadata, details = _object(fields.get("metadata")), _details(fields.get("details"))
    narrow = (metadata.get("reason"), metadata.get("error_type"), details.get("error_code"))
    codes = [str(code) for code in (*narrow, fields.get("code"), fields.get("type")) if code]
    said = str(fields.get("message", fields))
    if upstream := metadata.get("raw"):  # OpenRouter's own message is only "Provider returned error"
        said += f": {upstream}"
    status = status or _status_among(codes)
    wait = _retry_after(headers) or _retry_after(_object(fields.get("headers"))) or _retry_delay(details)
    kind = next((_BY_CODE[code] for code in codes if code in _BY_CODE), None)
    kind = kind or _by_particulars(metadata, details)
    kind = kind or _by_status(status, said[:_MOST_READ], wait, fields.get("param"))
    return Failure(kind, f"{status}: {said}", min(wait, LONGEST_RETRY_AFTER))


def _fields(error: object) -> dict[str, Any]:
    if isinstance(error, list) and error:  # as Gemini sends it
        error = error[0].get("error") if isinstance(error[0], dict) else error[0]
    return error if isinstance(error, dict) else {"message": error or ""}


def _object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _details(details: object) -> dict[str, Any]:
    """Anthropic's are one object. Gemini's are several, whose fields differ."""
    parts = details if isinstance(details, list) else [details]
    return {name: value for part in parts for name, value in _object(part).items()}


def _by_particulars(metadata: dict[str, Any], details: dict[str, Any]) -> Kind | None:
    if "flagged_input" in metadata:  # OpenRouter's moderation, whose 403 is not about the key
        return failures.REFUSAL
    # Gemini names a delay of seconds even when the day's quota is spent.
    quotas = [str(_object(violation).get("quotaId")) for violation in details.get("violations") or ()]
    return failures.QUOTA if any("PerDay" in quota for quota in quotas) else None


def _status_among(codes: list[str]) -> int:
    for code in codes:
        if code.isdecimal():
            return int(code)
        if code in _STATUS_OF_CODE:
            return _STATUS_OF_CODE[code]
    return 500


def _by_status(status: int, said: str, wait: float, parameter: object) -> Kind:
    if status in _BY_STATUS:
        return _BY_STATUS[status]
    if status == 402:
        return failures.RATE_LIMIT if 0 < wait <= LONGEST_RETRY_AFTER else failures.QUOTA
    if status == 429:
        return _of_too_many_requests(said, wait)
    if _SHARED_CONTEXT_FULL.search(said):
        return failures.CROWDED
    if _BLIND.search(said):
        return failures.BLIND
    if status >= 500:
        return failures.CROWDED if _TOO_LONG.search(said) else failures.OUTAGE
    return _of_client_error(status, said, parameter)


def _of_too_many_requests(said: str, wait: float) -> Kind:
    if wait > LONGEST_RETRY_AFTER or _NO_CREDIT.search(said):
        return failures.QUOTA
    # OpenAI, when one prompt is more than the account may send in a minute. No wait would let it through.
    if said.startswith("Request too large for") and not wait:
        return failures.TOO_LONG
    return failures.RATE_LIMIT


def _of_client_error(status: int, said: str, parameter: object) -> Kind:
    if parameter in ("max_tokens", "max_completion_tokens", "max_output_tokens"):
        return failures.BAD_REQUEST  # though its words may speak of the context
    if _NO_CREDIT.search(said):
        return failures.QUOTA
    if _FILTERED.search(said):
        return failures.REFUSAL
    if status == 403:
        return failures.FORBIDDEN
    if _BAD_KEY.search(said):
        return failures.BAD_KEY
    if _TOO_LONG.search(said):
        return failures.TOO_LONG
    if _NO_MODEL.search(said):
        return failures.NO_MODEL
    return failures.NO_API if status in (404, 405) else failures.BAD_REQUEST


def _retry_delay(details: dict[str, Any]) -> float:
    """Gemini sends no Retry-After."""
    with suppress(KeyError, ValueError):
        return max(0, float(str(details["retryDelay"]).removesuffix("s")))
    return 0


def _retry_after(headers: Mapping[str, str]) -> float:
    with suppress(KeyError, ValueError):
        return max(0, float(headers["retry-after-ms"]) / 1000)
    with suppress(KeyError, ValueError):
        return max(0, float(headers["retry-after"]))
    with suppress(KeyError, ValueError):
        return max(0, parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time())
    return 0
