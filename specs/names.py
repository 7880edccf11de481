"""The fixed words that users see."""

from typing import Annotated, Literal, get_args

from pydantic import StringConstraints

Role = Literal["planner", "writer", "visual", "reviewer"]
Engine = Literal["model", "quote"]
Language = Annotated[str, StringConstraints(pattern=r"^[a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}$")]  # a BCP 47 tag
Kind = Literal["analysis", "fact", "sales", "image", "mixed"]
Citations = Literal["none", "short", "full"]
Layer = Literal["contract", "fact", "source_identity", "route", "execution", "visual_judge", "acceptance"]
Outcome = Literal["accepted", "needs_attention", "blocked", "failed", "cancelled"]
Route = Literal["photo", "composite", "reference_generation", "generation"]
Method = Literal["chart", "diagram", "photo", "composite", "reference_generation", "generation"]

WITH_DRAFT: tuple[Outcome, ...] = ("accepted", "needs_attention")  # the job was written and reviewed to its end
ROLES: tuple[Role, ...] = get_args(Role)
CITATIONS: tuple[Citations, ...] = get_args(Citations)
LAYERS: tuple[Layer, ...] = get_args(Layer)
