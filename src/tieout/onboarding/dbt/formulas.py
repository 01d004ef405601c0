"""Ratio and derived metrics, as formulas.

In MetricFlow a metric with no rows is NULL, and so is a sum or a difference that it is part of. tieout reads it as 0
there. So wherever that would change a figure, the formula tests for the empty part itself.
"""

from collections.abc import Callable
from dataclasses import dataclass

from sqlglot import exp

from tieout.engines.syntax import Syntax
from tieout.onboarding.dbt.draft import Entry
from tieout.onboarding.dbt.manifest import Input, Metric
from tieout.onboarding.dbt.measures import GRAINS, Measured, Measures, known_grain, length
from tieout.onboarding.trial import invalid_definition
from tieout.semantic.model.semantic_model import MAX_NESTING, MAX_NODES

_PART, _GRAINS = "part", "grains"
"""The keys in a node's `meta` for the `Measured` that it stands for, and for its use's grains."""
_SCALING = (exp.Mul, exp.Div, exp.Paren, exp.Cast, exp.Neg)


@dataclass(frozen=True)
class Use:
    """How a formula uses a metric, through any depth of other formulas."""

    filters: tuple[str, ...] = ()
    offsets: tuple[str, ...] = ()
    """Innermost first."""
    depth: int = 0
    grains: tuple[str, ...] = GRAINS
    """Those by which MetricFlow moves whole periods. By others, its offsets drop some days and repeat some."""

    def through(self, metric: Metric, part: Input) -> "Use":
        offsets = [length(part.offset_window)] if part.offset_window else []
        offsets += [f"start of {known_grain(part.offset_to_grain)}"] if part.offset_to_grain else []
        if self.depth > MAX_NESTING:
            raise invalid_definition(f"Its metrics are nested more than {MAX_NESTING} deep.")
        unit = part.offset_window.granularity.lower().removesuffix("s") if part.offset_window else "day"
        sound = {"day", *GRAINS[2 : GRAINS.index(unit) + 1]} if unit in GRAINS[2:] else set(GRAINS)
        if part.offset_to_grain or (offsets and self.offsets):
            sound = {"day"}
        filters, grains = (*self.filters, *metric.templates, *part.templates), sound.intersection(self.grains)
        return Use(filters, (*offsets, *self.offsets), self.depth + 1, tuple(grains))


@dataclass(frozen=True)
class Formulas:
    measures: Measures
    syntax: Syntax
    name_of: Callable[[Input, Use], str]
    """The imported metric that is this part, with the use's filters."""
    evaluate: Callable[[exp.Expr], object]
    """The value of an expression of constants."""

    def entry(self, metric: Metric) -> Entry:
        holder = exp.Paren(this=self._tree(metric, Use()))
        parts = [node for node in holder.walk() if _PART in node.meta]
        if parts and self._value_with_no_rows(holder):
            raise invalid_definition(
                "It has a value where there are no rows, for periods that dbt's time spine decides."
            )
        tests: list[exp.Expr] = []
        for node in (node for node in parts if _tells_null_from_zero(node)):
            part: Measured = node.meta[_PART]
            has_rows = node.copy() > 0 if part.is_count else node.is_(exp.null()).not_()
            if part.fill is not None:
                node.replace(exp.Coalesce(this=node.copy(), expressions=[exp.convert(part.fill)]))
            elif _passes_null_on(node):
                tests.append(has_rows)
            else:
                node.replace(exp.case().when(has_rows, node.copy()))
        tree = exp.case().when(exp.and_(*dict.fromkeys(tests)), holder.this) if tests else holder.this
        grains = [grain for grain in GRAINS if all(grain in node.meta[_GRAINS] for node in parts)]
        return {"formula": self.syntax.render(tree.unnest())} | (
            {"grains": [*grains, "total"]} if len(grains) < len(GRAINS) else {}
        )

    def _tree(self, metric: Metric, use: Use, *, is_exact: bool = False) -> exp.Expr:
        """`is_exact`: what holds this tree tells NULL from 0."""
        params = metric.type_params
        if metric.type == "ratio" and params.numerator and params.denominator:
            written, inputs = "above / below", {"above": params.numerator, "below": params.denominator}
        elif metric.type == "derived":
            written, inputs = params.expr, {(each.alias or each.name).lower(): each for each in params.metrics}
        else:
            raise invalid_definition(f"{metric.name} is a {metric.type} metric, which cannot be a part here.")
        holder = exp.Paren(this=self.syntax.parse(written))
        for node in list(holder.find_all(exp.Column)):
            if not (part := inputs.get(node.name.lower())):
                raise invalid_definition(f"{node.name} is not among the metrics that {metric.name} lists.")
            exact = _tells_null_from_zero(node, at_top=is_exact)
            node.replace(self._part(part, use.through(metric, part), is_exact=exact, is_alone=len(inputs) == 1))
        if sum(1 for _ in holder.walk()) > MAX_NODES:
            raise invalid_definition(f"Written out, it has over {MAX_NODES} parts.")
        tree: exp.Expr = holder.this
        return tree.pop()

    def _part(self, part: Input, use: Use, *, is_exact: bool, is_alone: bool) -> exp.Expr:
        metric = self.measures.metric(part.name)
        measured = self.measures.of(metric)
        if not measured and (is_exact or use.filters or use.offsets):
            tree = self._tree(metric, use, is_exact=is_exact)
            is_filled = any(node.meta[_PART].fill is not None for node in tree.walk() if _PART in node.meta)
            if is_exact and is_filled and not is_alone:
                raise invalid_definition(f"Whether {part.name} is 0 or NULL with no rows depends on dbt's time spine.")
            return exp.paren(tree, copy=False) if isinstance(tree, exp.Binary) else tree
        node: exp.Expr = exp.column(self.name_of(part, use))
        for offset in use.offsets:
            node = exp.Anonymous(this="prior", expressions=[node, exp.Literal.string(offset)])
        node.meta.update({_PART: measured, _GRAINS: use.grains})
        return node

    def _value_with_no_rows(self, holder: exp.Expr) -> object:
        def empty(node: exp.Expr) -> exp.Expr:
            if _PART not in node.meta:
                return node
            return exp.cast(exp.convert(node.meta[_PART] and node.meta[_PART].fill), exp.DType.DECIMAL)

        value = self.evaluate(holder.transform(empty))
        return value and float(str(value)) if not isinstance(value, bool) else value


def _tells_null_from_zero(node: exp.Expr, *, at_top: bool = False) -> bool:
    """A whole metric may be 0 where MetricFlow's is NULL, and so may a factor of one."""
    while (parent := node.parent) is not None:
        is_merged = _name(parent) in ("coalesce", "nullif") and parent.expressions[1:] == [exp.convert(0)]
        if is_merged or (isinstance(parent, exp.Div) and node is parent.right):
            return False
        if not isinstance(parent, _SCALING):
            return True
        node = parent
    return at_top


def _passes_null_on(node: exp.Expr) -> bool:
    return node.parent is None or (
        isinstance(node.parent, (*_SCALING, exp.Add, exp.Sub)) and _passes_null_on(node.parent)
    )


def _name(node: exp.Expr) -> str:
    return node.name.lower() if isinstance(node, exp.Anonymous) else ""
