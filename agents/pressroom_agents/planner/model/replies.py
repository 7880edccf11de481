"""What the model answers. Every field costs output tokens, which are the job's time, so there are few."""

from pydantic import BaseModel


class Section(BaseModel):
    heading: str
    goal: str
    words: int
    use: list[int]


class SearchedSection(Section):
    """For when the model is shown only a sample of the sources."""

    search: str


class ChangedSection(SearchedSection):
    id: str | None


class KeptSection(BaseModel):
    keep: str


class Chart(BaseModel):
    section: int
    data: list[int]
    goal: str


class Diagram(BaseModel):
    section: int
    goal: str


class Plan(BaseModel):
    title: str
    sections: list[Section]
    charts: list[Chart]
    diagrams: list[Diagram]
    missing: list[str]


class SearchedPlan(Plan):
    sections: list[SearchedSection]  # type: ignore[assignment]


class SketchedPlan(Plan):
    """Headings only: one long reply would keep every writer waiting."""

    sections: list[str]  # type: ignore[assignment]


class RevisedPlan(Plan):
    sections: list[KeptSection | ChangedSection]  # type: ignore[assignment]


class SectionGoal(BaseModel):
    goal: str
    use: list[int]
    search: str


class SectionChart(BaseModel):
    data: list[int]
    goal: str


class RevisedSection(SearchedSection):
    charts: list[SectionChart]
    diagrams: list[str]
