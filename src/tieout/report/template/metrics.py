"""Answers from a metric query. The query's shape says what was asked, and so what to say first."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from itertools import chain

from tieout.language.nouns import plural
from tieout.language.periods import Period
from tieout.report.names import ranks_within
from tieout.report.references import escape
from tieout.report.references.formula import path
from tieout.report.table import ReportColumn, ReportTable
from tieout.report.template.cohorts import describe_cohorts
from tieout.report.template.phrases import MetricPhrases, TablePhrases, at, reference
from tieout.report.template.review import REVIEWED, describe_review
from tieout.semantic.query import Filter, MetricQuery, Order

_ALL_UP_TO = 5
_RANKED = 10
_LEADERS = 3


class MetricAnswer(TablePhrases):
    def __init__(self, table: ReportTable, query: MetricQuery) -> None:
        super().__init__(table)
        names, self.query = self.names, query
        self.measures = [MetricPhrases(self, metric) for metric in dict.fromkeys(query.metrics)]
        self.group = escape(names.listed(names.grouping(query)))
        self.condition = escape(names.listed([names.threshold(threshold) for threshold in query.having]))
        narrowing = query.model_copy(update={"filters": tuple(filter(self._narrows, query.filters))})
        self._filters = list(chain.from_iterable(names.conditions(narrowing).values()))
        self._has_dated = any(each.value.metadata.at_date for each in self.measures)
        self.period = self._scope_period()
        compared = self._whole(table.compared, self.measures[0]) if self._has_dated else table.compared
        self.compared_period = names.period(compared, adverb=True) if compared else ""
        self.scope = self._scope(self.period)
        groups = plural(self.group) if len(names.grouping(query)) == 1 else self.phrase("pairs", group=self.group)
        self.words = {"group": self.group, "groups": groups, "scope": self.scope}

    def sentences(self) -> list[str]:
        return [*self._findings(), *self._read_on()]

    def _narrows(self, condition: Filter) -> bool:
        """Weekdays against weekends names every day, and leaves out no row."""
        column = self.names.find(condition.column)
        return not (column and column.is_weekday and condition.op == "in" and len(set(condition.values)) == 7)

    def _scope(self, period: str, *conditions: str) -> str:
        filters = self.names.say("semicolon").join((*self._filters, *conditions))
        return escape(self.phrase("scope_filtered" if filters else "scope", period=period, filters=filters))

    def _scope_period(self) -> str:
        """A cohort's period is when its members joined. With no period, the metric that comes first sets the scope."""
        query, asked = self.query, self.names.period(self.query.period, adverb=True)
        if self.table.column("age") or (query.age is not None and len(self.measures) == 1):
            return self.phrase("joined" if query.period else "joined_ever", period=asked)
        if query.grain or (query.period and not self.table.measured):
            return asked
        test = query.order or next(iter(query.having), None)
        return self._days_of(next((m for m in self.measures if test and m.metric == test.metric), self.measures[0]))

    def _days_of(self, measure: MetricPhrases) -> str:
        metadata = measure.value.metadata
        if metadata.at_date and not (metadata.measured or self.query.period):
            return self.phrase("at_latest")
        return self.names.period(self._whole(metadata.measured, measure) or self.query.period, adverb=True)

    def _whole(self, days: Period | None, measure: MetricPhrases) -> Period | None:
        """The date of a monthly or yearly figure stands for its whole period."""
        spec = self.names.catalog.project.metrics.get(measure.metric)
        return days.widened(spec.finest_grain) if days and spec and spec.finest_grain else days

    def _read_on(self) -> list[str]:
        """The days that each metric was read on, where the scope could not name them for all."""
        if self.query.grain or not (self.group and self._has_dated):
            return []
        dated = ((each.name, self._days_of(each)) for each in self.measures)
        return [self.sentence("measured", metric=name, days=days) for name, days in dated if days != self.period]

    def _findings(self) -> list[str]:
        table, query = self.table, self.query
        if not table.size and query.having:
            key = "nothing_passes" if self.group else "fails"
            return [self.sentence(key, group=self.group, condition=self.condition, scope=self.scope)]
        if not table.size and query.order and query.order.place:
            return [self.sentence("no_place", place=self.names.ordinal(query.order.place), **self.words)]
        shown = [column for column in table.measures if column.metadata.role in ("value", "previous")]
        if all(value is None for column in shown for value in column.numbers):
            if query.having and self.group:  # the groups that pass are those with no rows
                return self._passing()
            scope = self._scope(self.period, *map(self.names.answer, table.metadata.answers))
            return [self.sentence("nothing", metric=self.items([m.name for m in self.measures]), scope=scope)]
        if not (self.group or table.column("age")):
            return self._single()
        if (age := table.column("age")) and not (query.order or query.having):
            return [text for measure in self.measures for text in describe_cohorts(measure, age, self.scope)]
        ranked = table.column(query.order.of, query.order.metric) if query.order else None
        if query.order and ranked and set(ranked.numbers) != {None}:
            return self._ranking(query.order, ranked) + self._compared()
        if query.having:
            return self._passing() + self._compared()
        if not table.complete:
            return self._first_rows() + self._compared()
        if any(each.main and "grain" in each.needs for each in query.calculations()):
            return [sentence for measure in self.measures for sentence in self._cumulative(measure)]
        period, is_plain = table.column("period"), not (query.group_by or query.calculations())
        is_review = period and is_plain and len(self.measures) >= REVIEWED
        if period and is_review and (review := describe_review(self.measures, period, self.scope)):
            return review
        sentences = [text for measure in self.measures for text in self._breakdown(measure)]
        return (
            sentences if self.compared_period and self.compared_period in sentences[0] else sentences + self._compared()
        )

    def _single(self) -> list[str]:
        """Each figure has its days, unless those are the days of the one before."""
        clauses: list[str] = []
        days = [self._days_of(each) if self._has_dated else self.period for each in self.measures]
        for measure, own, before in zip(self.measures, days, [None, *days], strict=False):
            again = "_again" * (own == before)
            values = {"metric": measure.name, "scope": self._scope(own)}
            if "whole" in measure.columns and measure.has("share", 0):
                part = escape(self.names.part(self.query))
                opening = self.phrase(f"part{again}", part=part, **values, **measure.part(0))
            elif measure.has("value", 0):
                verb = "stood" if measure.value.metadata.at_date else "value"
                opening = self.phrase(f"{verb}{again}", value=measure.in_full(0), **values)
            else:
                opening = self.phrase(f"no_value{again}", **values)
            clauses.append(measure.clauses(opening, 0, self.compared_period))
        return [self.sentence("sentence", text=self.names.say("semicolon").join(clauses))]

    def _ranking(self, order: Order, column: ReportColumn) -> list[str]:
        query, rows = self.query, [row for row, value in enumerate(column.numbers) if value is not None]
        end = "highest" if order.descending else "lowest"
        extreme = self.phrase(f"nth_{end}", place=self.names.ordinal(order.place)) if order.place else self.phrase(end)
        words = {**self.words, "extreme": extreme, "measure": self._subject(order.metric, column)}
        if query.grain not in query.within and (parts := self._for_each_split_value(rows, self._details, _RANKED)):
            ranked = plural(escape(self.items(self.names.split_grouping(query)[1])))
            return [self.sentence("ranking_apart", **words | {"groups": ranked}), *parts]
        if ranks_within(query):
            within, groups = (escape(self.items(titles)) for titles in self.names.split_grouping(query))
            words |= {"grain": within, "groups": plural(groups), "items": self._rows(rows[:_RANKED])}
            return [self.sentence("ranking_each", **words), *self._rest(rows[:_RANKED])]
        tied = [row for row in rows if column.numbers[row] == column.numbers[rows[0]]]
        if query.limit and query.limit > 1 and len(rows) > 1:
            named = rows[:_RANKED]
            sentences = [self.sentence("ranking", items=self._rows(named), **words)]
        elif len(tied) > 1:
            named = tied[:_ALL_UP_TO]
            labels = self.names.some([self._label(row) for row in tied[:_RANKED]])
            sentences = [self.phrase("winners", labels=labels, value=self.cell(column, tied[0]), **words)]
        else:
            named = rows[: _ALL_UP_TO if len(rows) <= _ALL_UP_TO else _LEADERS]
            # After "the highest growth:", a bare value would read as the growth.
            detail = self._details(rows[0], named=column is not self.measures[0].headline)
            sentences = [self.phrase("winner", label=self._label(rows[0]), detail=detail, **words)]
            if named[1:]:
                sentences.append(self.phrase("followed", items=self._rows(named[1:])))
        if self.table.metadata.tied_at_limit and len(rows) == 1:
            sentences.append(self.phrase("tie_beyond"))
        if query.having:
            sentences.append(self.phrase("among", condition=self.condition))
        return sentences + self._rest(named)

    def _subject(self, metric: str, column: ReportColumn) -> str:
        if self.query.share_of and column.metadata.role == "share":
            return escape(
                self.phrase("part_measure", part=self.names.part(self.query), metric=self.names.metric(metric))
            )
        return escape(column.title)

    def _passing(self) -> list[str]:
        named = range(min(self.table.size, _RANKED))
        words = {**self.words, "condition": self.condition, "items": self._rows(named)}
        if not self.table.complete:
            return [self.sentence("passing_some", **words), *self._rest(named)]
        count = reference(f"count({path(self.table.labels[0])})")
        return [self.sentence("passing", count=self.table.size, counted=count, **words), *self._rest(named)]

    def _first_rows(self) -> list[str]:
        rows = [row for row in range(self.table.size) if self.measures[0].has("value", row)]
        items = self._rows(rows[:_LEADERS] or [0])
        metrics = self.items([measure.name for measure in self.measures])
        return [self.sentence("shown", metric=metrics, items=items, **self.words)]

    def _cumulative(self, measure: MetricPhrases) -> list[str]:
        """For a figure that builds up over time, such as a running total: each series as of its last period."""
        running, period = measure.columns.get(self.query.main_figure()), self.table.column("period")
        if running is None or period is None:
            return self._breakdown(measure)
        groups = [column for column in self.table.labels if column is not period]
        last = {self.table.row_name(row, groups): row for row in self._in_time_order(period)}
        rows = sorted(last.values(), key=lambda row: -(running.numbers[row] or 0))
        words = {"measure": escape(running.title), "scope": self.scope}
        if not groups:
            return [self.sentence("running", value=self.cell(running, rows[0]), label=self._label(rows[0]), **words)]
        items = [self.item(self._label(row), self.cell(running, row, brief=True)) for row in rows[:_ALL_UP_TO]]
        return [self.sentence("running_each", items=self.items(items), **words)]

    def _in_time_order(self, period: ReportColumn) -> list[int]:
        return sorted((row for row in range(self.table.size) if period.values[row]), key=period.values.__getitem__)

    def _breakdown(self, measure: MetricPhrases) -> list[str]:
        """The total where there is one, and then every row, or else the extremes."""
        column, first = measure.headline, measure is self.measures[0]
        rows = [row for row, value in enumerate(column.numbers) if value is not None]
        if not rows:
            return [self.sentence("nothing", metric=measure.name, scope=self.scope)]
        words = {**self.words, "metric": self._subject(measure.metric, column)}
        sentences, form = [], "_scoped" if first else "_named"
        if len(rows) > 1 and (total := measure.total()):
            opening = self.phrase("total" if first else "total_again", value=total, **words)
            text = self.clauses(
                [opening, *measure.change_of_total(self.compared_period), *measure.attainment_of_total()]
            )
            sentences, form = [self.sentence("sentence", text=text)], ""
        by_size = sorted(rows, key=lambda row: column.numbers[row] or 0, reverse=True)
        period = self.table.column("period") if not self.query.group_by else None
        if parts := self._for_each_split_value(rows if self.query.grain else by_size, measure.detail, _ALL_UP_TO):
            return [self.sentence("apart", **words), *parts]
        is_unranked = self.table.metadata.splits or column.numbers[by_size[0]] == column.numbers[by_size[-1]]
        if len(rows) <= _ALL_UP_TO or is_unranked:
            named = (rows if self.query.grain else by_size)[:_ALL_UP_TO]
            listing = self.sentence(f"each{form}", items=self._rows(named, measure), **words)
            rest = self._rest(named) if len(named) < len(rows) else self._gap(measure, by_size)
            return [*sentences, listing, *rest]
        return sentences + self._extremes(measure, by_size, period, form, words)

    def _for_each_split_value(self, rows: list[int], detail: Callable[[int], str], at_most: int) -> list[str]:
        """A sentence for each of the largest currencies or statuses, where rows are grouped by something else too."""
        refs = {split.column for split in self.table.metadata.splits}
        apart = [column for column in self.table.labels if column.metadata.column in refs]
        others = [column for column in self.table.labels if column not in apart]
        if not (apart and others):
            return []
        parts: dict[str, list[int]] = {}
        for row in rows:
            parts.setdefault(self.table.row_name(row, apart), []).append(row)
        sizes = [number.copy_abs() if number else Decimal(0) for number in self.measures[0].value.numbers]
        largest = sorted(parts.values(), key=lambda part: sum(sizes[row] for row in part), reverse=True)
        named = [part[: at_most if part is largest[0] else _LEADERS] for part in largest[:_LEADERS]]
        sentences = []
        for part in named:
            values = (self.phrase("named", title=escape(each.title), value=self.cell(each, part[0])) for each in apart)
            items = [self.item(self.label(row, others), detail(row)) for row in part]
            sentences.append(self.sentence("apart_each", part=self.items(list(values)), items=self.items(items)))
        return sentences + ([self.phrase("rest")] if sum(map(len, named)) < len(rows) else [])

    def _gap(self, measure: MetricPhrases, by_size: list[int]) -> list[str]:
        """Two values that were named are being compared."""
        query, column = self.query, measure.value
        is_named = any(each.op == "in" and len(each.values) == 2 for each in query.filters)
        is_plain = len(query.group_by) == 1 and not (query.grain or query.calculations() or self.table.metadata.splits)
        if not (is_named and is_plain and len(by_size) == self.table.size == len(set(column.numbers)) == 2):
            return []
        high, low = by_size
        gap = reference(f"{at(column, high)} - {at(column, low)}")
        return [self.phrase("gap", high=self._label(high), low=self._label(low), gap=gap)]

    def _extremes(
        self, measure: MetricPhrases, by_size: list[int], period: ReportColumn | None, form: str, words: dict[str, str]
    ) -> list[str]:
        numbers, unfinished = measure.headline.numbers, self.table.metadata.unfinished
        peaks = [row for row in by_size[:_LEADERS] if numbers[row] == numbers[by_size[0]]]
        named, lowest = peaks if period else by_size[:_LEADERS], by_size[-1]
        text = self.phrase(f"{'peak' if period else 'leaders'}{form}", items=self._rows(named, measure), **words)
        last = self.table.latest_period
        latest = period.values.index(last) if period and last else None
        # The lowest is not named if it is only a part of a period, or if it is tied.
        dated = self.table.column("period")
        partial = dated and (dated.values[lowest] in self.table.partial_periods or (unfinished and lowest == latest))
        if not partial and numbers[lowest] != numbers[by_size[-2]]:
            text = self.phrase("trough", text=text, item=self._rows([lowest], measure))
            named = [*named, lowest]
        sentences = [self.sentence("sentence", text=text)]
        if latest is not None and latest not in named and not self.table.metadata.reaches_ahead:
            key = "latest_unfinished" if unfinished else "latest"
            sentences.append(self.sentence(key, item=self._rows([latest], measure), group=self.group))
        return sentences

    def _compared(self) -> list[str]:
        """With a grain, each row has its own period to compare with."""
        query, compared = self.query, self.table.compared
        if query.grain and isinstance(query.compare, str):
            key = "previous_grain" if query.compare == "previous" else query.compare
            period = self.names.say(f"reading.{key}", grain=self.names.grain(query.grain))
            return [self.phrase("compared", period=period)]
        return [self.phrase("compared", period=self.names.period(compared))] if compared else []

    def _rest(self, named: Sequence[int]) -> list[str]:
        return [self.phrase("rest")] if len(named) < self.table.size else []

    def _label(self, row: int) -> str:
        return self.label(row, self.table.labels)

    def _rows(self, rows: Sequence[int], measure: MetricPhrases | None = None) -> str:
        detail = measure.detail if measure else self._details
        return self.items([self.item(self._label(row), detail(row)) for row in rows])

    def _details(self, row: int, *, named: bool = False) -> str:
        if len(self.measures) == 1 and not named:
            return self.measures[0].detail(row)
        each = (self.phrase("named", title=measure.name, value=measure.detail(row)) for measure in self.measures)
        return self.names.say("semicolon").join(each)
