"""Everything that can happen to a job. `transition.step` says what each does to its lights."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from specs.state import Ending


@dataclass(frozen=True)
class Shape:
    """The lights that a new spec calls for."""

    text: bool
    figures: tuple[bool, ...] = ()  # for each figure, whether it is drawn from the text
    keep: frozenset[str] = frozenset()  # lights whose work the new spec leaves valid
    frame: bool = False  # its text is written from the finished body


@dataclass(frozen=True)
class Claim:
    tokens: Mapping[str, str]  # light -> a token never used before


@dataclass(frozen=True)
class Leased:
    """An agent's step, which counts only while its token holds the light."""

    light: str
    token: str


@dataclass(frozen=True)
class Release(Leased):
    """The agent is stopping, through no fault of the task."""


@dataclass(frozen=True)
class Commit(Leased):
    """A text, a figure or a study is done."""


@dataclass(frozen=True)
class CommitSpec(Leased):
    shape: Shape


@dataclass(frozen=True)
class CommitPlan(Leased):
    order: tuple[str, ...]
    changed: Mapping[str, Shape | None]  # None: only a sketch, which a task of its own turns into a spec


@dataclass(frozen=True)
class CommitReview(Leased):
    passed: tuple[str, ...]
    rejections: tuple[tuple[str | None, str], ...] = ()  # (light, note); no light if no agent can mend it


@dataclass(frozen=True)
class Wait(Leased):
    """A figure's text is too thin to draw from."""

    note: str


@dataclass(frozen=True)
class Halt(Leased):
    ending: Ending
    at_once: bool = False  # rather than when nothing else can run


@dataclass(frozen=True)
class Request:
    """A person's step that makes the job live. `profile` hands it to agents with that person's settings."""

    profile: str | None = field(default=None, kw_only=True)


@dataclass(frozen=True)
class Rework(Request):
    lights: tuple[str, ...]
    note: str


@dataclass(frozen=True)
class ReplaceSource(Request):
    revision: int  # of the brief that was changed
    note: str | None = None


@dataclass(frozen=True)
class Retry(Request):
    pass


@dataclass(frozen=True)
class Edit(Request):
    """A person wrote a text, or restored an earlier text or figure."""

    light: str
    revision: int  # the one that they were looking at


@dataclass(frozen=True)
class EditOutline(Request):
    revision: int  # of the plan that they were looking at
    order: tuple[str, ...]
    edited: tuple[str, ...]  # sections that are new, or have a new goal or length
    renamed: tuple[str, ...] = ()  # a new heading alone redoes nothing


@dataclass(frozen=True)
class Approve(Request):
    pass


@dataclass(frozen=True)
class Waive:
    problem: str
    revision: int  # of the verdict that named it
    passed: tuple[str, ...]
    remaining: int


@dataclass(frozen=True)
class Cancel:
    pass


@dataclass(frozen=True)
class Collect:
    """The ended job's folder was written, so the same `run` now means a new job."""


Event = Claim | Leased | Request | Waive | Cancel | Collect
