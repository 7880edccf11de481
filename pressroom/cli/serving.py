"""`pressroom serve` and `pressroom mcp`."""

from argparse import Namespace
from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from pressroom.api import Pressroom
from pressroom.cli.output import result, say
from pressroom.web.access import Access, public_url
from pressroom.web.token import Token


async def serve(options: Namespace) -> None:
    from pressroom.web.server import listen, serve_forever

    press = Pressroom()
    access = _access(options.host, press.environment)
    if not options.make_token:
        access.refuse_exposure()
    with listen(options.host, options.port) as listener:
        async with press, nullcontext() if options.no_agents else press.agents():
            from pressroom.web.app import web_app  # takes a second, which a refusal and the agents need not wait for

            page = url = access.public_url or _local_url(options.host, listener.getsockname()[1])
            # Made last, so that a start that fails does not use up the one showing of its link.
            if options.make_token and not access.token:
                access, page = _with_kept_token(access, press.settings.home / "web-token", url)
            async with web_app(press, access) as app:
                where = {"page": page, "mcp": f"{url}/mcp", "redis_cli": press.redis_cli}
                result(options.json, where, f"page    {page}\nmcp     {url}/mcp\nboard   {press.redis_cli}")
                await serve_forever(app, listener)


async def mcp(options: Namespace) -> None:
    from pressroom.mcp.server import serve_stdio

    async with Pressroom() as press:
        await serve_stdio(press)


def _access(host: str, env: Mapping[str, str]) -> Access:
    from pressroom.web.oauth import Issuer

    secret = env.get("PRESSROOM_TOKEN")
    return Access(host, public_url(env), Token.chosen(secret) if secret else None, Issuer.from_env(env))


def _with_kept_token(access: Access, path: Path, url: str) -> tuple[Access, str]:
    token, secret = Token.kept(path)
    shown = (
        "The link holds a new token, and is shown only now" if secret else "The token's link was shown at its making"
    )
    say(f"{shown}. For a new one, delete {path} and start again.")
    # After the #, a browser keeps it out of requests, and so out of a proxy's log.
    return replace(access, token=token), f"{url}/#token={secret}" if secret else url


def _local_url(host: str, port: int) -> str:
    host = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
