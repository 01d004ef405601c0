"""The databases that tieout reads. No engine's name appears outside this package."""

from tieout.engines.base import AccountAudit, Engine, FetchedRows
from tieout.engines.cancellation import Cancellation, current_cancellation
from tieout.engines.failures import QueryFailed
from tieout.engines.registry import open_engine
from tieout.engines.schema import ColumnInfo, ForeignKey, Schema, TableInfo

__all__ = [
    "AccountAudit",
    "Cancellation",
    "ColumnInfo",
    "Engine",
    "FetchedRows",
    "ForeignKey",
    "QueryFailed",
    "Schema",
    "TableInfo",
    "current_cancellation",
    "open_engine",
]
