"""The visual agent: when it acts, and what it does."""

from pressroom_agents.figures import canvas
from pressroom_agents.quote import figures as quote
from pressroom_agents.runtime.duty import Duty
from pressroom_agents.runtime.work import Result, Work
from pressroom_agents.visual import charts, diagrams, pictures
from specs.events import Commit
from specs.figure import Drawn
from specs.lights import figure_index
from specs.section import ChartSpec, DiagramSpec, FigureSpec, PictureSpec
from specs.state import JobState


def tasks(state: JobState) -> list[str]:
    """A figure is due, and what it draws from is done: the text for a diagram, and the spec otherwise."""
    return state.ready_for("visual")


async def perform(work: Work) -> Result:
    async with work.step("execution") as step:
        figure, image = await _draw(work, (await work.spec(work.section)).figures[figure_index(work.light)])
        step.decision = f"{figure.method}: {figure.caption}"
    return Result(Commit(work.light, work.token), {work.light: figure}, {figure.image: image})


async def _draw(work: Work, spec: FigureSpec) -> Drawn:
    with_model = work.engine == "model"
    match spec:
        case ChartSpec():
            drawn: Drawn = await (charts.chart if with_model else quote.chart)(work, spec)
        case DiagramSpec():
            drawn = await (diagrams.diagram if with_model else quote.diagram)(work, spec)
        case PictureSpec():
            drawn = await pictures.picture(work, spec)
    return drawn


def understands(spec: FigureSpec, note: str) -> bool:
    """Whether it could follow a note on this figure with no model."""
    return pictures.understands(note) if isinstance(spec, PictureSpec) else quote.understands(note)


DUTY = Duty("visual", tasks, perform, warm=canvas.warm)
