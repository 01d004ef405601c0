"""What is known about the data: stored values, and the context that a model gets for a question."""

from tieout.retrieval.values import KnownValues, MissingValue

__all__ = ["KnownValues", "MissingValue"]
