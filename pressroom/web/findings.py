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


@routes.on("POST", "/api/findings/{finding}/pause")
async def pause(press: Pressroom, request: Request, finding: str) -> dict[str, Any]:
    return await press.pause(finding)


@routes.on("POST", "/api/findings/{finding}/reinstate")
async def reinstate(press: Pressroom, request: Request, finding: str) -> dict[str, Any]:
    return await press.reinstate(finding)


@routes.on("POST", "/api/findings/{finding}/aside/{evidence}")
async def set_aside(press: Pressroom, request: Request, finding: str, evidence: str) -> dict[str, Any]:
    return await press.set_aside(finding, evidence)


@routes.on("DELETE", "/api/findings/{finding}/aside/{evidence}")
async def count_again(press: Pressroom, request: Request, finding: str, evidence: str) -> dict[str, Any]:
    return await press.set_aside(finding, evidence, undo=True)
