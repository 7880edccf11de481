"""What a request can do without, and what one model's server has turned out to lack."""

import re
from dataclasses import dataclass

from pressroom_agents.models import failures, hosts
from pressroom_agents.models.failures import Failure
from pressroom_agents.runtime.settings import Settings

# Asked for once a reply has been cut off at a provider's default, which can be 2,048 tokens with the reasoning.
ROOMY_OUTPUT = 16_000

# Some Gemini models say of a schema that is too large only that the request "contains an invalid argument".
_SCHEMA_REFUSED = re.compile(
    r"response.format|text\.format|schema|structured.output|grammar|guided|contains an invalid argument", re.I
)
# The words in which servers turn each feature down. The first that fits is left out.
_REFUSED = {
    "chat": re.compile(r"v1/responses|not a chat model|chatCompletion operation does not work", re.I),
    "responses": re.compile(r"responses (api|operation)|operation is unsupported|^400: model not supported", re.I),
    "max_tokens": re.compile(r"max_(completion_|output_)?tokens", re.I),
    "max_completion_tokens": re.compile(r"max_(completion_|output_)?tokens", re.I),
    "stream_options": re.compile(r"stream_options|include_usage", re.I),
    "effort": re.compile(r"not support thinking|(unsupported parameter|argument supplied): '?reasoning", re.I),
    "bounds": _SCHEMA_REFUSED,
    "json_schema": _SCHEMA_REFUSED,
    "json_object": re.compile(r"response.format|text\.format|json.(object|mode)", re.I),
    "stream": re.compile(r"\bstream(ing)?\b", re.I),
}
# Some servers turn a feature down with a 500, but the 500 of a broken stream says "stream" too.
_REFUSED_WITH_500 = re.compile(r"support|implement|grammar|schema")


@dataclass(frozen=True)
class Form:
    """How one request is put."""

    features: frozenset[str]
    output_tokens: int | None

    def __contains__(self, feature: str) -> bool:
        return feature in self.features


class Features:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._lacks: set[str] = set()
        if hosts.is_anthropic(settings):
            # It has no JSON mode, and refuses a schema that has an optional field, a bound or many unions.
            self._lacks |= {"json_schema", "json_object"}
        # By feature and reply type, for a server may take one type's schema and not another's.
        self._refused: set[tuple[str, str]] = set()
        self._cut_off = False

    def form(self, output: str, room: int, *, bounded: bool = False) -> Form:
        """`room` is what the context has left for the reply. `bounded` is whether the schema limits any size."""
        chosen = {self._api()}
        if "json_schema" not in self._lacks and ("json_schema", output) not in self._refused:
            chosen.add("json_schema")
            if bounded and ("bounds", output) not in self._refused:
                chosen.add("bounds")
        else:
            chosen.update(self._first_of("json_object"))
        chosen.update(self._first_of("stream"))
        if chosen >= {"stream", "chat"}:
            chosen.update(self._first_of("stream_options"))
        if self._settings.reasoning_effort:
            chosen.update(self._first_of("effort"))
        limit = self._settings.output_tokens
        if not limit and self._cut_off and "max_completion_tokens" not in self._lacks:
            limit = ROOMY_OUTPUT
        if limit and room > 0:  # vLLM calls a prompt too long if the limit does not fit beside it
            limit = min(limit, room)
        if limit:
            chosen.update(self._first_of("max_tokens", "max_completion_tokens") or ["max_completion_tokens"])
        return Form(frozenset(chosen), limit)

    def note_cut_off(self) -> None:
        self._cut_off = True

    def do_without(self, failure: Failure, form: Form, output: str) -> bool:
        """Whether the failure turned down a feature that the next request can leave out."""
        is_our_limit = form.output_tokens and not self._settings.output_tokens
        if is_our_limit and failure.kind in (failures.TOO_LONG, failures.QUOTA):
            # Some servers count the limit as if it were all used, so it goes before any evidence does.
            self._lacks |= {"max_tokens", "max_completion_tokens"}
            return True
        if failure.kind is failures.OUTAGE:
            outright = bool(_REFUSED_WITH_500.search(failure.detail))
        else:
            outright = failure.kind in (failures.BAD_REQUEST, failures.NO_API)
        named = [name for name, words in _REFUSED.items() if name in form and words.search(failure.detail)]
        if not outright or not named or self._is_insisted_on(named[0]):
            return False
        if named[0] in ("bounds", "json_schema"):
            self._refused.add((named[0], output))
        else:
            self._lacks.add(named[0])
        return True

    def _is_insisted_on(self, feature: str) -> bool:
        if feature in ("chat", "responses"):
            return bool(self._settings.api) or bool(self._lacks & {"chat", "responses"} - {feature})
        return feature == "max_completion_tokens" and bool(self._settings.output_tokens)

    def _api(self) -> str:
        if self._settings.api:
            return self._settings.api
        order = ("responses", "chat") if hosts.is_openai(self._settings) else ("chat", "responses")
        return self._first_of(*order)[0]

    def _first_of(self, *features: str) -> list[str]:
        return [feature for feature in features if feature not in self._lacks][:1]
