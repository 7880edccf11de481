"""Logs go to standard error: readable on a terminal, and a JSON object a line elsewhere."""

import logging
import sys
from typing import Any

import structlog

from pressroom_agents.runtime.settings import Settings
from specs.names import Role


def start_logging(settings: Settings, role: Role) -> None:
    def redact(_logger: Any, _method: str, event: Any) -> Any:
        return {name: settings.redact(value) if isinstance(value, str) else value for name, value in event.items()}

    readable = structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)
    structlog.configure(
        processors=[
            structlog.contextvars.merge_contextvars,
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            structlog.processors.format_exc_info,
            redact,
            readable if sys.stderr.isatty() else structlog.processors.JSONRenderer(ensure_ascii=False),
        ],
        wrapper_class=structlog.make_filtering_bound_logger(logging.getLevelNamesMapping()[settings.log_level.upper()]),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
        cache_logger_on_first_use=True,
    )
    structlog.contextvars.bind_contextvars(role=role)
