"""The subquery that replaces a table, and shows only the rows and values that the caller may see."""

from dataclasses import dataclass

from sqlglot import exp

from tieout.gate.rules.filters import RowFilter

_ALL_ROWS = 10**18


@dataclass(frozen=True)
class FilteredSubquery:
    """Planners merge a plain subquery into the query around it, which keeps indexes in use.

    An optimization fence is a LIMIT that cuts nothing. No planner moves a condition across it, or drops the ORDER BY
    under it.
    """

    select: exp.Select
    scan: exp.Select
    """The SELECT that reads the table: `select` itself, or one inside it."""
    filter: RowFilter | None
    plain_filters: list[exp.Expr]
    """The query's own filters, to repeat inside a fence."""
    always_fenced: bool

    def arrange(self, *, rules: bool, fenced: bool, shown: bool) -> None:
        fenced = self.always_fenced or (fenced and self.filter is not None)
        conditions = list(self.plain_filters) if fenced else []
        if self.filter and shown and self.filter.secret:
            names = [exp.Literal.string(name) for name in self.filter.rules]
            conditions.insert(0, exp.Anonymous(this="RULES", expressions=names))
        elif self.filter and rules:
            conditions.insert(0, self.filter.condition)
        self.scan.set("where", exp.Where(this=exp.and_(*conditions)) if conditions else None)
        self.select.set("limit", exp.Limit(expression=exp.convert(_ALL_ROWS)) if fenced else None)
