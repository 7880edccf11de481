"""`pressroom doctor`."""

from argparse import Namespace

from pressroom.cli.output import result
from pressroom.client import Client
from pressroom_agents.models.probe import probe
from pressroom_agents.planner.cutout import installed
from specs.errors import BadInput


async def doctor(options: Namespace) -> int:
    client = Client()
    settings = client.settings
    found = [await _board(client)]
    if settings.engine == "quote":
        found.append(("engine", True, "quote: nothing is sent to a model. Set PRESSROOM_MODEL to have one write."))
    found += await probe(settings)
    search = "SearXNG" if settings.searxng_url else "Tavily" if settings.tavily_key else None
    found += [
        ("web search", True, f"{search}, not tried" if search else "off. Set PRESSROOM_SEARXNG_URL or TAVILY_API_KEY."),
        ("cut-out", True, "installed" if installed() else "off. Install the `cutout` extra, or give photos a mask."),
    ]
    checks = [{"what": what, "ok": ok, "detail": settings.redact(detail)} for what, ok, detail in found]
    lines = [f"{'ok  ' if check['ok'] else 'FAIL'}  {check['what']:<16}{check['detail']}" for check in checks]
    result(options.json, checks, "\n".join(lines))
    return 0 if all(check["ok"] for check in checks) else 1


async def _board(client: Client) -> tuple[str, bool, str]:
    try:
        async with client:
            agents, risks = (await client.overview(count=1))["agents"], await client.board.risks()
    except BadInput as error:
        return "board", False, str(error)
    return "board", not risks, " ".join([f"{client.redis_cli}, with {len(agents)} agents running.", *risks])
