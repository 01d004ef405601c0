"""The databases that tieout reads. No engine's name appears outside this package."""

from tieout.engines.base import Engine, FetchedRows
from tieout.engines.cancellation import Cancellation
from tieout.engines.failures import QueryFailed
from tieout.engines.registry import open_engine

__all__ = ["Cancellation", "Engine", "FetchedRows", "QueryFailed", "open_engine"]
