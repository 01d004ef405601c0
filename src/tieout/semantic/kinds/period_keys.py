"""Grouping by period first, and labelling afterwards. Writing a label for each of millions of rows is slow."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from sqlglot import exp

from tieout.semantic.plan.nodes import PeriodKey
from tieout.semantic.render.labels import period_label
from tieout.semantic.render.rows import RowExpressions
from tieout.semantic.render.statement import RelationSql, SqlStatement
from tieout.semantic.render.times import LocalTimes


class QuickKey(NamedTuple):
    value: exp.Expr
    label: Callable[[exp.Expr], exp.Expr]
    """Given the column of a later step that holds the value."""


def quick_key(key: PeriodKey, sql: RowExpressions, statement: SqlStatement, *, may_split: bool = False) -> QuickKey:
    """`may_split` allows a day to have several values, as it has where a column of dates also holds times."""
    column, engine = key.ref.column, statement.engine
    times = LocalTimes(statement.model.catalog.project, engine)
    if may_split and column.kind == "date":
        label = partial(times.label, column=column, grain=key.grain, period=key.period, calendar=key.calendar)
        return QuickKey(sql.column(key.ref), label)
    if column.kind == "text" or key.calendar.offset(key.grain) or key.grain not in engine.period_keys:
        return QuickKey(sql.key(key), lambda label: label)
    local = times.local(sql.column(key.ref), column, key.period)
    value = engine.syntax.fill(engine.period_keys[key.grain], moment=local)
    return QuickKey(value, partial(period_label, grain=key.grain, calendar=key.calendar, engine=engine))


def labelled(step: RelationSql, keys: Mapping[str, QuickKey], statement: SqlStatement) -> RelationSql:
    """A step with labels in these columns. A join on plain columns is one whose size can be estimated."""
    labels = {name: key.label(step[name]) for name, key in keys.items()}
    return statement.step("labelled", replace(step, keys={**step.keys, **labels}), qualify=True)
