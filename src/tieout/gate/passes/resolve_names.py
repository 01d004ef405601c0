"""Every table and column must be one that the caller may read."""

from functools import partial

from sqlglot import exp

from tieout.engines import Rows
from tieout.gate.column_sets import ColumnSets
from tieout.gate.draft import Draft
from tieout.gate.passes.check_cost import check_constants
from tieout.gate.resolver import resolve


def resolve_names(draft: Draft) -> None:
    syntax, has_sets = draft.engine.syntax, any(isinstance(node, exp.Columns) for node in draft.nodes)
    prepare = ColumnSets(syntax, partial(_evaluate, draft)).spell_out if has_sets else None
    draft.resolved = resolve(draft.tree, draft.policy.tables, syntax, prepare)


def _evaluate(draft: Draft, constants: exp.Select) -> Rows:
    check_constants(constants.walk(), draft.limits)
    return draft.engine.fetch(draft.engine.syntax.render(constants), draft.limits)
