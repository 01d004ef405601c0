"""The database's schema, as the project file describes and restricts it."""

from tieout.catalog.build import build_catalog, named_tables
from tieout.catalog.model import Catalog, Column, Join, NewColumns, Table

__all__ = ["Catalog", "Column", "Join", "NewColumns", "Table", "build_catalog", "named_tables"]
