"""Trying all that a job needs, in small, so that a fault shows before any work is paid for."""

import asyncio
from collections.abc import Callable

from pressroom.client import Client
from pressroom_agents.models import hosts
from pressroom_agents.models.probe import Finding, probe, sample_sources
from pressroom_agents.runtime.environment import withheld_keys
from pressroom_agents.runtime.settings import Settings
from specs.article import Article, Section
from specs.errors import BadInput
from specs.figure import Diagram, Edge
from specs.text import Text

_CHINESE = "潮水每天漲落兩次"


async def examine(client: Client) -> list[Finding]:
    settings = client.settings
    found = [await _board(client), _destination(settings)]
    for key, address in withheld_keys().items():
        detail = f"The shell's {key} is not used, because only .env names {address}. Set both in one place to use it."
        found.append(("key", True, detail))
    found += await probe(settings)
    for what, trial in (("look-up", _query), ("diagram", _diagram), ("PDF", _chinese_pdf)):
        found.append(await asyncio.to_thread(_tried, what, trial))
    found += [_search(settings), _cut_out()]
    return [(what, ok, settings.redact(detail)) for what, ok, detail in found]


async def _board(client: Client) -> Finding:
    try:
        async with client:
            await client.board.try_scripts()
            agents, risks = (await client.overview(count=1))["agents"], await client.board.risks()
    except BadInput as error:
        return "board", False, str(error)
    return "board", not risks, " ".join([f"{client.redis_cli}, with {len(agents)} agents running.", *risks])


def _destination(settings: Settings) -> Finding:
    if settings.engine == "quote":
        return "engine", True, "quote: nothing is sent to a model. Set PRESSROOM_MODEL to have one write."
    return "engine", True, f"model: briefs and documents go to {hosts.shown_address(settings)}"


def _tried(what: str, trial: Callable[[], str]) -> Finding:
    """A missing system library shows only when it is first used, and as any kind of error."""
    try:
        return what, True, trial()
    except Exception as error:
        return what, False, f"{type(error).__name__}: {error}"


def _query() -> str:
    sources = sample_sources()
    sources.query("SELECT sum(Crates) AS crates FROM crates")
    return "A table was queried."


def _diagram() -> str:
    from pressroom_agents.figures.diagrams.layouts import draw_diagram

    edges = [Edge(start="Tide?", end="Sail", label="high"), Edge(start="Tide?", end="Wait", label="low")]
    draw_diagram(Diagram(nodes=["Tide?", "Sail", "Wait"], edges=edges, decisions=["Tide?"]), "en")
    return "A branching diagram was drawn."


def _chinese_pdf() -> str:
    import pypdfium2

    from pressroom_agents.formats.edition import Edition
    from pressroom_agents.formats.pdf import pdf

    sections = [Section(id="s1", heading="潮汐", text=Text(markdown=_CHINESE))]
    article = Article(
        job="doctor", title="潮汐", language="zh-TW", kind="analysis", engine="quote", created=0, sections=sections
    )
    written = pypdfium2.PdfDocument(pdf(Edition(article), {}))[0].get_textpage().get_text_range()
    if _CHINESE not in written:
        raise ValueError("its Chinese text could not be read back")
    return "A Chinese page was set, and read back."


def _search(settings: Settings) -> Finding:
    if not (settings.searxng_url or settings.tavily_key):
        return "web search", True, "off. Set PRESSROOM_SEARXNG_URL or TAVILY_API_KEY."
    return "web search", True, f"searches go to {settings.searxng_url or settings.tavily_url}; not tried"


def _cut_out() -> Finding:
    from pressroom_agents.planner.cutout import installed

    return "cut-out", True, "installed" if installed() else "off. Install the `cutout` extra, or give photos a mask."
