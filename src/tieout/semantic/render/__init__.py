"""A plan as SQL. Each kind of node has one function, registered with `render`."""

from collections.abc import Sequence

from tieout.semantic.kinds import render_events, render_picked, render_spans, series  # noqa: F401
from tieout.semantic.model.semantic_model import SemanticModel
from tieout.semantic.plan.nodes import PlanNode
from tieout.semantic.render import averages, calculations, calendar, combine, ranking, rows  # noqa: F401
from tieout.semantic.render.statement import SqlStatement, render


def to_sql(root: PlanNode, columns: Sequence[str], model: SemanticModel) -> str:
    statement = SqlStatement(model)
    return statement.finish(render(root, statement).query(columns))
