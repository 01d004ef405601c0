"""Step 4: what a clause says, held against the results."""

from collections.abc import Callable, Iterator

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
)
