"""`pressroom doctor`."""

from argparse import Namespace

from pressroom.cli.output import result
from pressroom.client import Client
from pressroom.doctor import examine


async def doctor(options: Namespace) -> int:
    checks = [{"what": what, "ok": ok, "detail": detail} for what, ok, detail in await examine(Client())]
    lines = [f"{'ok  ' if check['ok'] else 'FAIL'}  {check['what']:<15} {check['detail']}" for check in checks]
    result(options.json, checks, "\n".join(lines))
    return 0 if all(check["ok"] for check in checks) else 1
