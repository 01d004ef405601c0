"""The application's code, where the meaning of stored values is written down."""

from tieout.retrieval.code.codebase import Codebase

__all__ = ["Codebase"]
