"""Step 4: what a clause says, held against the results.

figures      each figure, typed or printed
judge        a claim against the amounts that it may be stating
derive       those amounts, for each form; `counts` and `growth` hold the longer ones
directions, ranks, conditions    what is said with no figure
"""

from collections.abc import Callable, Iterator

from tieout.report.verify.checks.conditions import check_only
from tieout.report.verify.checks.directions import check_direction
from tieout.report.verify.checks.figures import check_figures
from tieout.report.verify.checks.ranks import check_rank
from tieout.report.verify.claims.reading import Reading
from tieout.report.verify.verdict import CheckedFigure

Check = Callable[[Reading], Iterator[CheckedFigure]]

CHECKS: tuple[Check, ...] = (
    check_figures,  # each is one of the amounts that its words describe
    check_direction,  # "fell", 高于
    check_rank,  # "the highest", 排名第二
    check_only,  # "the only city that grew"
)
