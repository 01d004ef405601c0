"""The MCP server, for people's own AI clients."""

from tieout.interfaces.mcp.server import build_server, serve_stdio

__all__ = ["build_server", "serve_stdio"]
