"""What the model and the reader may know about the data: stored values, and the context for a question."""

from tieout.retrieval.values import KnownValues, MissingValue

__all__ = ["KnownValues", "MissingValue"]
