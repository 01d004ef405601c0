"""The metrics of the query: those that are named, implied, or kept from the previous question."""

from tieout.questions.context import ReadingContext, changed
from tieout.questions.glossary import section_of
from tieout.questions.measures import Measure
from tieout.questions.phrases import NounPhrase, SegmentPhrase, Unreadable
from tieout.questions.slots import MetricSlots, Slots
from tieout.questions.words import group
from tieout.semantic.query import MetricQuery


def apply_metrics(query: MetricQuery, slots: Slots, context: ReadingContext) -> MetricQuery:
    measures = slots.metrics.named or _implied(query, slots.metrics, context)
    names = tuple(dict.fromkeys(measure.name for measure in measures))
    if not names or slots.follow_up.adds_metric:
        return changed(query, metrics=tuple(dict.fromkeys(query.metrics + names)))
    if any(threshold.metric not in names for threshold in query.having):
        raise Unreadable("unclear")
    if query.order and query.order.metric not in names:
        query = changed(query, order=query.order.model_copy(update={"metric": names[0]}))
    return changed(query, metrics=names)


def apply_row_counts(query: MetricQuery, slots: MetricSlots) -> MetricQuery:
    """Over all time, the count of new customers is the number of customers. It is titled as it was asked for."""
    kept = {name: table for name, table in query.row_counts if all(name != each.name for each in slots.named)}
    counts = kept | {measure.name: measure.table for measure in slots.row_counts}
    is_dated = query.period or query.grain or query.compare
    return changed(
        query, row_counts=tuple(each for each in counts.items() if each[0] in query.metrics and not is_dated)
    )


def can_split(measure: Measure, slots: MetricSlots) -> bool:
    """Whether the metric can be grouped or filtered by every table that the question mentions."""
    return {phrase.table for phrase in slots.dimensions} <= {"", *measure.definition.cut_by}


def _implied(query: MetricQuery, slots: MetricSlots, context: ReadingContext) -> tuple[Measure, ...]:
    """Empty where the previous question's metrics will do."""
    if slots.implied == "sale":
        sales = _bought_or_sold(slots, context)
        sales = [measure for measure in sales if slots.sold_as in (None, "pieces" if measure.is_whole else "money")]
        is_kept = query.metrics and set(query.metrics) <= {measure.name for measure in sales}
        return () if is_kept else (_sales_metric(sales, slots, context),)
    if query.metrics:
        return ()
    if slots.implied == "targeted" and (targeted := context.project.targeted):
        return (context.choose(*targeted),)
    if slots.implied == "default" and (default := context.project.default_measure):
        return (default,)
    if slots.implied == "default" and slots.ranks:
        implied = context.implied
        amounts = implied.sales or ([implied.lone_amount] if implied.lone_amount else [])
        if fitting := [each for each in amounts if can_split(each, slots)]:
            return (context.choose(*fitting),)
    raise Unreadable("no_metric")


def _bought_or_sold(slots: MetricSlots, context: ReadingContext) -> list[Measure]:
    """A project with no default metric has not said what it is about, so its tables must."""
    project, implied = context.project, context.implied
    named = [measure for measure in project.measures.values() if measure.is_sales]
    if project.default_measure:
        return named
    subjects = [
        each.subject if isinstance(each, NounPhrase) else each.column
        for each in slots.dimensions
        if not isinstance(each, SegmentPhrase)
    ]
    kinds = {term for each in subjects if not isinstance(each, str) for term in implied.terms_for(each)}
    follows_sales = context.follows and implied.is_sold(context.previous_measures[0])
    if slots.spends and kinds.isdisjoint(group("buyers")) and not follows_sales:
        if slots.sold_as != "pieces":
            return implied.spending
        return [each for spent in implied.spending for each in implied.totals(spent.table) if each.is_quantity]
    is_of_goods = not any(can_split(each, slots) for each in implied.sales) and not any(
        section_of(kind) in ("people", "records") for kind in kinds
    )
    counts_pieces = slots.sold_as == "pieces" or is_of_goods or ("product" in kinds and slots.asks_for_most)
    return [*implied.sales, *(implied.units_sold if counts_pieces else ())] or [
        each for each in named if not (each.is_count or each.is_average)
    ]


def _sales_metric(sales: list[Measure], slots: MetricSlots, context: ReadingContext) -> Measure:
    """Selling well is about the default metric, if that can be split as asked. Goods sell most by money or pieces."""
    if not sales or slots.asks_what:
        raise Unreadable("no_metric")
    default, fitting = context.project.default_measure, [measure for measure in sales if can_split(measure, slots)]
    if default and default in fitting:
        has_rival = [measure.definition.tables for measure in sales].count(default.definition.tables) > 1
        if not (slots.asks_for_most and has_rival):
            return default
    return context.choose(*fitting or sales)
