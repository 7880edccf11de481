"""The names of a job's lights, and the words they show."""

from typing import Literal

from specs.names import Layer, Role

Status = Literal["pending", "working", "waiting", "rework", "done", "blocked", "failed"]

BRIEF = "brief"  # has revisions, as a source can be replaced, but no light
PLAN = "plan"
NOTE = "note"  # lit only while a person's note waits for the planner to say whom it is for
ROWS = "rows"  # of a batch: making a job for each row
MEMBER = "job"  # "job:ID" shows how one job of a batch stands
REVIEW = "review"
RESEARCH = "research"

_OWNERS: dict[str, tuple[Role, Layer]] = {
    PLAN: ("planner", "contract"),
    NOTE: ("planner", "contract"),
    ROWS: ("planner", "contract"),
    MEMBER: ("planner", "execution"),
    "spec": ("planner", "contract"),
    "text": ("writer", "execution"),
    "figure": ("visual", "execution"),
    REVIEW: ("reviewer", "acceptance"),
    RESEARCH: ("reviewer", "acceptance"),
}


def spec_light(section: str) -> str:
    return f"spec:{section}"


def text_light(section: str) -> str:
    return f"text:{section}"


def figure_light(section: str, index: int = 0) -> str:
    return f"figure:{section}" + (f".{index + 1}" if index else "")


def member_light(job: str) -> str:
    return f"{MEMBER}:{job}"


def kind_of(light: str) -> str:
    return light.partition(":")[0]


def section_of(light: str) -> str:
    """Empty for the lights of the whole job."""
    kind, _, name = light.partition(":")
    return "" if kind == MEMBER else name.partition(".")[0]


def figure_index(light: str) -> int:
    return int(light.partition(".")[2] or 1) - 1


def role_of(light: str) -> Role:
    return _OWNERS[kind_of(light)][0]


def layer_of(light: str) -> Layer:
    """The layer that a job names when this light stops it and nothing says more."""
    return _OWNERS[kind_of(light)][1]
