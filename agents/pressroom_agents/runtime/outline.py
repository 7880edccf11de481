"""What an engine is given to plan from, and what it gives back."""

from dataclasses import dataclass, field

from pressroom_agents.language.locale import locale_of
from pressroom_agents.runtime.submission import first_line
from pressroom_agents.sources.library import Library
from specs.contract import Contract
from specs.section import Plan, SectionSpec


@dataclass(frozen=True)
class Assignment:
    contract: Contract
    library: Library
    notes: list[str] = field(default_factory=list)  # oldest first
    plan: Plan | None = None  # the current one, on a rework
    specs: dict[str, SectionSpec] = field(default_factory=dict)  # likewise, by section id
    added: list[str] = field(default_factory=list)  # the names of sources that are new since that plan


@dataclass(frozen=True)
class Draft:
    spec: SectionSpec
    id: str | None = None  # None for a new section
    sketch: bool = False  # only the heading and length are settled; the spec is made in a task of its own


@dataclass(frozen=True)
class Wanted:
    """A picture that a plan has a place for. Whether it can be had, and how, is for the route gate."""

    section: int  # a position in the outline
    goal: str = ""
    photo: str | None = None  # the name of one of the job's photos; None for a new picture
    caption: str = ""
    cover: bool = False


@dataclass(frozen=True)
class Outline:
    title: str
    sections: list[Draft]
    notices: list[str] = field(default_factory=list)  # what the sources don't cover
    unmet: list[str] = field(default_factory=list)  # what was asked for and cannot be made
    remarks: list[str] = field(default_factory=list)  # for the requester, on how it was made
    point: str = ""
    voice: str = ""
    terms: str = ""
    internal: list[str] = field(default_factory=list)
    pictures: list[Wanted] = field(default_factory=list)


def title_of(contract: Contract) -> str:
    """For a job with no outline to name it. A question is its own title; an order for copy or pictures is none."""
    if contract.kind == "fact" or contract.request.startswith("#"):
        return first_line(contract.request)
    return locale_of(contract.language).words.untitled["pictures" if contract.kind == "image" else "copy"]
