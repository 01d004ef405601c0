"""Carrying rows, which are JSON already, past the SDK's shaping of a reply. It would copy each cell twice."""

from contextvars import ContextVar
from typing import Any

from mcp import types
from mcp.server.context import CallNext, ServerRequestContext

_held: ContextVar[dict[str, Any]] = ContextVar("held_rows")


def hold_rows(result: types.CallToolResult) -> types.CallToolResult:
    """Takes them out of the structured content. The server must have `restore_rows` as a middleware."""
    content = result.structured_content
    if content and "rows" in content:
        _held.get()["rows"] = content["rows"]
        result.structured_content = content | {"rows": []}
    return result


async def restore_rows(ctx: ServerRequestContext[Any, Any], call_next: CallNext) -> Any:
    held: dict[str, Any] = {}
    token = _held.set(held)
    try:
        shaped: Any = await call_next(ctx)
    finally:
        _held.reset(token)
    if held:
        shaped["structuredContent"] |= held
    return shaped
