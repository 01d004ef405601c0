"""A query in a few words, so that a person can choose between readings."""

from collections.abc import Iterator, Sequence

from tieout.catalog import Catalog, Column
from tieout.language.periods import Period
from tieout.language.scripts import Language, script_of
from tieout.questions.words import say
from tieout.semantic.query import Filter, MetricQuery, RowQuery

SIGNS = {"in": "=", "not_in": "≠"}


def labels(queries: Sequence[MetricQuery | RowQuery], catalog: Catalog, language: Language) -> list[str]:
    """Names that two readings share, such as two columns called city, are told apart by their own spelling."""
    spoken = [_Label(catalog, language, exact=False).of(query) for query in queries]
    if len(set(spoken)) == len(spoken):
        return spoken
    return [_Label(catalog, language, exact=True).of(query) for query in queries]


class _Label:
    def __init__(self, catalog: Catalog, language: Language, *, exact: bool) -> None:
        self._catalog, self._language, self._exact = catalog, language, exact

    def of(self, query: MetricQuery | RowQuery) -> str:
        if isinstance(query, RowQuery):
            return self._say("record", name=self._cut(query.table), key=query.key)
        return self._say("comma").join((*self._rows(query), *self._figures(query)))

    def _rows(self, query: MetricQuery) -> Iterator[str]:
        yield self._list([self._metric(name) for name in query.metrics])
        yield self._period(query.period)
        yield from map(self._filter, query.filters)
        yield from map(self._segment, query.segments)
        yield from (self._say("without", name=self._segment(name)) for name in query.without_segments)
        groups = [*map(self._cut, query.group_by), *([self._say(query.grain)] if query.grain else [])]
        yield self._say("by", name=self._list(groups)) if groups else self._say("in_total")

    def _figures(self, query: MetricQuery) -> Iterator[str]:
        if isinstance(query.compare, Period):
            yield self._say("against", name=self._period(query.compare))
        elif query.compare:
            yield self._say(query.compare)
        if query.share_of:
            yield self._say("share_of", name=self._list([self._filter(part) for part in query.share_of]))
        for aspect in ("share", "running_total"):
            if getattr(query, aspect):
                yield self._say(aspect, name=self._metric(query.metrics[0]))
        for kept in query.having:
            yield f"{self._say(kept.of, name=self._metric(kept.metric))} {kept.op} {kept.value:,.15g}"
        if order := query.order:
            figure = self._say(order.of, name=self._metric(order.metric))
            yield self._say("descending" if order.descending else "ascending", name=figure)
        if query.order and query.order.place:
            yield self._say("place", place=query.order.place)
        elif query.limit:
            yield self._say("limit", count=query.limit)

    def _period(self, period: Period | None) -> str:
        if period is None:
            return self._say("all_time")
        return self._say("range", start=period.start or "…", end=period.end or "…")

    def _filter(self, written: Filter) -> str:
        column = self._catalog.column(written.column)
        values = self._list([self._value(column, str(value)) for value in written.values])
        return f"{self._cut(written.column)} {SIGNS.get(written.op, written.op)} {values}"

    def _value(self, column: Column, value: str) -> str:
        """A stored value or a group of them, by a word in the language if the project has one."""
        group = column.spec.groups.get(value)
        words = (value, *(group.words() if group else column.spec.values.get(value, ())))
        return next((word for word in words if script_of(word) == self._language), value)

    def _metric(self, name: str) -> str:
        spec = self._catalog.project.metrics[name]
        spoken = spec.display(name, self._language)
        return f"{spoken} ({spec.description or name})" if self._exact else spoken

    def _segment(self, name: str) -> str:
        return name if self._exact else self._catalog.project.segments[name].display(name, self._language)

    def _cut(self, ref: str) -> str:
        if self._exact:
            return ref
        if ref in self._catalog.tables:
            return self._catalog.tables[ref].display(self._language)
        column = self._catalog.column(ref)
        table = self._catalog.tables[column.table]
        return (table if table.label is column else column).display(self._language)

    def _list(self, names: list[str]) -> str:
        return self._say("list").join(names)

    def _say(self, message: str, **parts: object) -> str:
        return say(self._language, message, **parts)
