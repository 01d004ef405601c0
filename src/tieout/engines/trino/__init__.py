"""Trino, through its own client, which is an extra."""

from importlib.util import find_spec

from tieout.errors import missing_extra

if not find_spec("trino"):
    raise missing_extra("trino", "A trino:// database")
