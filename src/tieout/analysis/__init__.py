"""Where a change came from, what is behind a cell, and whether a value is unusual."""

from tieout.analysis.analyst import Analyst
from tieout.analysis.explanation import Explanation
from tieout.analysis.unusual import Judgement, judge

__all__ = ["Analyst", "Explanation", "Judgement", "judge"]
