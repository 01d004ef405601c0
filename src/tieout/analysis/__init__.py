"""Where a change came from, and whether a value is unusual."""

from tieout.analysis.unusual import Judgement, judge

__all__ = ["Judgement", "judge"]
