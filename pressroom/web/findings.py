"""The learning path: look for findings, read them, and adopt or reject one."""

from typing import Any

from starlette.requests import Request

from pressroom.api import Pressroom
from pressroom.web.replies import Routes

routes = Routes()


@routes.on("GET", "/api/findings")
async def findings(press: Pressroom, request: Request) -> list[dict[str, Any]]:
    return await press.findings()


@routes.on("POST", "/api/research")
async def research(press: Pressroom, request: Request) -> dict[str, Any]:
    return await press.research()


@routes.on("POST", "/api/findings/{finding}/adopt")
async def adopt(press: Pressroom, request: Request, finding: str) -> dict[str, Any]:
    return await press.adopt(finding)


@routes.on("POST", "/api/findings/{finding}/reject")
async def reject(press: Pressroom, request: Request, finding: str) -> dict[str, Any]:
    return await press.reject(finding)
