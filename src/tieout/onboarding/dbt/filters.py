"""MetricFlow's filters, such as `{{ Dimension('listing__country') }} = 'us'`, as conditions over tables."""

import ast
import re
from dataclasses import dataclass
from typing import Any

from sqlglot import exp

from tieout.onboarding.dbt.draft import ModelTable
from tieout.onboarding.dbt.joins import DraftJoin, EntityJoins
from tieout.onboarding.dbt.manifest import Dimension, Element
from tieout.onboarding.dbt.measures import GRAINS, Measured, Measures
from tieout.onboarding.dbt.tables import DbtTables
from tieout.onboarding.trial import invalid_definition

MAX_REFERENCE_LENGTH = 500

_REFERENCE = re.compile(r"\{\{-?(.*?)-?\}\}", re.DOTALL)
_PARAMETERS = {
    "Dimension": ("name", "entity_path"),
    "TimeDimension": ("time_dimension_name", "time_granularity_name", "entity_path"),
    "Entity": ("entity_name", "entity_path"),
    "Metric": ("metric_name", "group_by"),
    "grain": ("time_granularity_name",),
}
_INNER = "counted"


@dataclass(frozen=True)
class Condition:
    sql: str | None
    joins: tuple[DraftJoin, ...]
    reads_own_time: bool


@dataclass(frozen=True)
class _Reference:
    kind: str
    name: str
    links: tuple[str, ...]
    """The entities that lead to it. For a metric, those that it is grouped by."""
    grain: str


class Filters:
    def __init__(self, tables: DbtTables, joins: EntityJoins, measures: Measures) -> None:
        self._models, self._joins, self._measures = tables.models, joins, measures

    def condition(self, measured: Measured, alias: str | None = None) -> Condition:
        """With an alias for the measure's table, it is for a subquery, which makes no joins."""
        joins: list[DraftJoin] = []
        times: list[Dimension] = []

        def column(match: re.Match[str]) -> str:
            reference = _parse(match[1].strip())
            if reference.kind == "Metric" and not alias:
                return self._subquery(reference, measured.source)
            path, owner, element = self._find(reference, measured)
            if alias and path:
                raise invalid_definition("It filters by a metric whose own filter needs a join.")
            joins.extend(path)
            if isinstance(element, Dimension) and element.type == "time":
                times.extend([] if path else [element])
                name = owner.truncated(element, reference.grain)
            else:
                name = owner.column(element)
            table = alias or (path and path[-1].role) or owner.table.sql
            return f"{table}.{owner.table.draft.spelling.name(name)}"

        syntax = measured.source.table.draft.syntax
        if any("{%" in template for template in measured.filters):
            raise invalid_definition("Its filter holds a Jinja statement.")
        parts = dict.fromkeys(_REFERENCE.sub(column, template) for template in measured.filters)
        sql = syntax.render(exp.and_(*map(syntax.parse, parts))) if parts else None
        return Condition(sql, tuple(joins), any(time == measured.time for time in times))

    def _find(self, reference: _Reference, measured: Measured) -> tuple[tuple[DraftJoin, ...], ModelTable, Element]:
        source, links = measured.source, reference.links
        if reference.name == "metric_time" and not links:
            return (), source, measured.time

        def element(owner: ModelTable) -> Element | None:
            return (owner.model.entity if reference.kind == "Entity" else owner.model.dimension)(reference.name)

        is_own = len(links) <= 1 and all(
            link == source.model.primary_entity.lower() or source.model.entity(link) for link in links
        )
        if is_own and (own := element(source)):
            return (), source, own
        ends: list[tuple[tuple[DraftJoin, ...], ModelTable]] = [((), source)]
        for link in links:
            ends = [
                ((*path, join), self._models[one])
                for path, owner in ends
                for (many, entity, one), join in self._joins.items()
                if (many, entity) == (owner.model.name, link)
            ]
        found = [(path, owner, each) for path, owner in ends if (each := element(owner))]
        if len(found) != 1:
            name = "__".join((*links, reference.name))
            raise invalid_definition(f"Its filter reads {name}, and no one path of imported joins leads there.")
        path, owner, each = found[0]
        return tuple(join for join in path if not join.is_same_row), owner, each

    def _subquery(self, reference: _Reference, outer: ModelTable) -> str:
        """A metric's value over all time, for the entity of the row that is tested."""
        inner = self._measures.of(self._measures.metric(reference.name))
        is_plain = inner and not (inner.window or inner.measure.non_additive_dimension or inner.fill is not None)
        keys = [
            model.model.entity(link) for link in reference.links for model in (outer, inner and inner.source) if model
        ]
        if not inner or not is_plain or len(keys) != 2 or not keys[0] or not keys[1]:
            raise invalid_definition(f"It filters by {reference.name}, which is no simple metric of the same entity.")
        table = inner.source.table
        theirs = table.draft.spelling.name(inner.source.column(keys[1]))
        same = f"{_INNER}.{theirs} = {outer.table.ref(outer.column(keys[0]))}"
        where = f"{same} AND ({own})" if (own := self.condition(inner, _INNER).sql) else same
        return f"(SELECT {inner.call(_INNER)} FROM {table.sql} AS {_INNER} WHERE {where})"


def _parse(text: str) -> _Reference:
    """These calls are written as in Python. Nothing is evaluated."""
    arguments: dict[str, Any] = {}
    try:
        node: ast.expr = ast.parse(text if len(text) <= MAX_REFERENCE_LENGTH else "", mode="eval").body
        while True:
            if not isinstance(node, ast.Call):
                raise TypeError(text)
            kind = node.func.attr if isinstance(node.func, ast.Attribute) else ast.unparse(node.func)
            arguments |= dict(zip(_PARAMETERS[kind], map(ast.literal_eval, node.args), strict=False))
            arguments |= {str(keyword.arg): ast.literal_eval(keyword.value) for keyword in node.keywords}
            if len(node.args) > len(_PARAMETERS[kind]):
                raise TypeError(text)
            if not isinstance(node.func, ast.Attribute):
                break
            node = node.func.value
        written = arguments.pop(_PARAMETERS[kind][0])
        *links, name = "__".join((*arguments.pop("entity_path", ()), written)).lower().split("__")
        grain = arguments.pop("time_granularity_name", None) or ""
        if links and name in (*GRAINS, "hour", "minute", "second") and kind != "Entity":
            grain, name = name, links.pop()
        links += map(str.lower, arguments.pop("group_by", ()))
    except (SyntaxError, ValueError, TypeError, KeyError):
        raise invalid_definition(f"tieout cannot read `{text[:80]}` in its filter.") from None
    if arguments:
        raise invalid_definition(f"tieout cannot read {min(arguments)} in its filter.")
    return _Reference(kind, written if kind == "Metric" else name, tuple(links), grain)
