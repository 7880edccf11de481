"""The listening socket, and uvicorn for as long as the calling task lives."""

import asyncio
import errno
import os
import socket
from contextlib import AbstractContextManager, nullcontext

import uvicorn
from starlette.types import ASGIApp

from specs.errors import BadInput

GRACE_SECONDS = 0.3  # for answers under way when the server is stopped


class _Server(uvicorn.Server):
    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        """A signal cancels the command's task, as for every other command."""
        return nullcontext()


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise BadInput(f"There is no port {port}. Give --port a number up to 65535.")
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise BadInput(f"Port {port} is in use. Stop what is using it, or choose another with --port.") from None
        why = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such name"
        raise BadInput(f"Cannot listen on {host} port {port} ({why}). Choose another --host or --port.") from None


async def serve_forever(app: ASGIApp, listener: socket.socket) -> None:
    # asyncio does this only for a socket that it made. Without it, a small event can wait 40 ms behind the last.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(
        app,
        lifespan="off",
        ws="none",
        log_level="error",
        access_log=False,
        server_header=False,
        proxy_headers=False,
        timeout_graceful_shutdown=2,
    )
    server = _Server(config)
    serving = asyncio.create_task(server.serve([listener]))
    try:
        await asyncio.shield(serving)
    finally:
        server.should_exit = True
        await asyncio.wait([serving], timeout=GRACE_SECONDS)
        for connection in list(server.server_state.connections):  # event streams, which never end by themselves
            connection.transport.abort()
        await serving
