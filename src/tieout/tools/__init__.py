"""The tool registry, and the tools that need nothing above it."""

from tieout.tools.registry import Arguments, Output, Registry, Tool, ToolCall, validated, without_nulls
from tieout.tools.schema import json_schema, signature

__all__ = [
    "Arguments",
    "Output",
    "Registry",
    "Tool",
    "ToolCall",
    "json_schema",
    "signature",
    "validated",
    "without_nulls",
]
