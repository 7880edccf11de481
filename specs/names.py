"""The fixed words that users see."""

from typing import Literal, get_args

Role = Literal["planner", "writer", "visual", "reviewer"]
Engine = Literal["model", "quote"]
Language = Literal["en", "zh-TW"]
Kind = Literal["analysis", "fact", "sales", "image", "mixed"]
Layer = Literal["contract", "fact", "source_identity", "route", "execution", "visual_judge", "acceptance"]
Outcome = Literal["accepted", "needs_attention", "blocked", "failed", "cancelled"]
Route = Literal["photo", "composite", "reference_generation", "generation"]
Method = Literal["chart", "diagram", "photo", "composite", "reference_generation", "generation"]

ROLES: tuple[Role, ...] = get_args(Role)
LAYERS: tuple[Layer, ...] = get_args(Layer)
