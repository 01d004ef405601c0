"""A query's result as a table for people: each column with its title, its unit and its printed cells."""

import keyword
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import Any

from tieout.language.messages import capitalized
from tieout.language.periods import Period, label
from tieout.project.kinds import NUMERIC, TEMPORAL, Kind
from tieout.report.dates import label_name, short_month
from tieout.report.model import Cell, SectionColumn
from tieout.report.names import DisplayNames, clipped, one_line
from tieout.report.numbers import NumberFormat, number
from tieout.semantic.query import DIFFERENCES, ListQuery, MetricQuery, RowQuery
from tieout.semantic.result import AnnotatedResult, ResultColumn

# Free SQL says nothing of what a column means, so its name decides whether its numbers are labels.
_IDENTIFIER = re.compile(
    r"(?i:(?<![a-z])(id|key|code|no|zip|phone|sku|rank|ranking|rn)$|^id_)|[a-z](Id|ID)$"
    r"|(编号|编码|代码|[单账工学序机型]号|排名|名次)$"
)
_CALENDAR = re.compile(
    r"(?i)y|yr|ym|date|周|日期?|(?!(.*[_ ])?(per|last|this|next|prev\w*|prior|current)[_ ]|.*[每上本去今])"
    r"((.+[_ ])?(year|quarter|month|week|weekday|dow|day|hour)|.*(年份?|季度|月份?)|小时)"
)
_YEAR = re.compile(r"(?i)year|年")
_LABEL_LENGTH = 80
_ALIAS_LENGTH = 40
_ROW_LABELS = 3


@dataclass(frozen=True, eq=False)
class ReportColumn:
    """One column of a result."""

    table: "ReportTable"
    position: int
    name: str
    """The result's own name for it, numbered if an earlier column has the same one."""
    alias: str
    """Its name in references."""
    metadata: ResultColumn
    kind: Kind

    @cached_property
    def values(self) -> list[Any]:
        return [row[self.position] for row in self.table.result.rows]

    @cached_property
    def numbers(self) -> list[Decimal | None]:
        return [number(value) for value in self.values]

    @cached_property
    def largest(self) -> Decimal:
        return max(map(abs, filter(None, self.numbers)), default=Decimal(0))

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(self.cell(row) for row in range(len(self.values)))

    def cell(self, row: int) -> Cell:
        return Cell(query_id=self.table.result.query_id, row=row, column=self.name)

    @property
    def lookalike(self) -> bool:
        """Whether it is named like a metric, but computed another way."""
        return self.metadata.name in self.table.metadata.lookalikes

    @cached_property
    def typed_rows(self) -> frozenset[int]:
        """The rows whose number is typed into the query, and does not come from the data."""
        how = self.metadata.derivation
        if not (self.is_measure and (how.is_constant or how.typed_values)):
            return frozenset()
        typed = frozenset(how.typed_values)
        rows = enumerate(self.numbers)
        return frozenset(row for row, value in rows if value is not None and (how.is_constant or value in typed))

    @property
    def metric(self) -> str | None:
        return None if self.lookalike else self.metadata.metric

    @property
    def adds_up(self) -> bool:
        """Whether the sum of its rows means anything. For a plain column of free SQL, only its author knows."""
        return self.table.metadata.adds_up(self.metadata)

    @cached_property
    def is_measure(self) -> bool:
        """Whether it holds quantities. Ids, years and the like are labels, although they are numbers."""
        if self.metadata.role != "plain":
            return self.metadata.role not in ("group", "key", "period", "age")
        return not (self._is_plainly_label or self._is_code)

    @cached_property
    def _is_plainly_label(self) -> bool:
        masked = self.metadata.name in self.table.result.masked
        return self.metadata.role == "plain" and (
            self.kind not in NUMERIC or masked or self.is_identifier or self.is_calendar
        )

    @property
    def _is_code(self) -> bool:
        """The project has words for its numbers, or the query groups by it and no other label tells the rows apart."""
        if (source := self.table.names.find(self.metadata.column)) and source.spec.values:
            return True
        if not self.metadata.derivation.is_group_key:
            return False
        others = [column.printed for column in self.table.columns if column._is_plainly_label]
        return len(set(zip(*others, strict=True))) < self.table.size

    @property
    def is_identifier(self) -> bool:
        if self.metadata.role == "key":
            return True
        if source := self.table.names.find(self.metadata.column):
            catalog = self.table.names.catalog
            keys = (join.many_columns for join in catalog.joins if join.many == source.table)
            if any(source.name in key for key in (catalog.tables[source.table].primary_key, *keys)):
                return True
        return _IDENTIFIER.search(self.metadata.name) is not None and self._whole

    @cached_property
    def is_calendar(self) -> bool:
        if self.metadata.role == "period" or self.kind in TEMPORAL:
            return True
        if _CALENDAR.fullmatch(self.metadata.name):
            return self._whole
        years = (value is not None and 1800 < value < 2200 for value in self.numbers)
        return _YEAR.search(self.metadata.name) is not None and self._whole and all(years)

    @cached_property
    def _whole(self) -> bool:
        return self.kind == "integer" or all(n is None or n == n.to_integral_value() for n in self.numbers)

    @cached_property
    def format(self) -> NumberFormat:
        names = self.table.names
        unit = names.unit(self.metric, self.metadata.role) or self.metadata.derivation.currency
        unit = None if self.metadata.role == "size" else unit
        plain = NumberFormat(names.language, names.display, unit, signed=self.metadata.role in DIFFERENCES)
        return replace(plain, whole=not plain.currency).fitted(filter(None, self.numbers))

    @cached_property
    def title(self) -> str:
        names, query, metadata = self.table.names, self.table.query, self.metadata
        own = clipped(one_line(self.name), _LABEL_LENGTH)
        if self.lookalike:
            return names.say("heading.lookalike", column=own)
        if metadata.role == "age":
            return names.say("heading.age")
        if query and query.grain and metadata.role == "period":
            return names.grain(query.grain)
        if query and metadata.metric:
            return self._metric_title(query, metadata.metric)
        if metadata.metric in names.catalog.project.metrics and self._is_only_column_of(metadata.metric):
            return names.metric(metadata.metric or "")
        source = names.find(metadata.column)
        if source and metadata.role == "key" and names.catalog.tables[source.table].primary_key == (source.name,):
            return names.say("heading.key", table=names.column(source.table))
        if source and isinstance(records := self.table.metadata.query, RowQuery | ListQuery):
            return source.display(names.language) if source.table == records.table else names.column(source.ref)
        if source and (query or self.name.casefold() == source.name.casefold()):
            return names.column(source.ref)
        return own.replace("_", " ").strip() or self.alias

    def _is_only_column_of(self, metric: str | None) -> bool:
        return sum(metadata.metric == metric for metadata in self.table.metadata.columns) == 1

    def _metric_title(self, query: MetricQuery, metric: str) -> str:
        names, role = self.table.names, self.metadata.role
        if query.share_of and role in ("value", "whole"):
            key = "heading.part" if role == "value" else "heading.whole"
            return names.say(key, metric=names.metric(metric), part=names.part(query))
        return names.say(f"aspect.{role}", metric=names.metric(metric))

    @property
    def header(self) -> str:
        """The title with the unit, over a table's column or along a chart's axis."""
        unit = self.format.unit_heading if self.is_measure else ""
        return capitalized(self.table.names.say("aside", text=self.title, aside=unit) if unit else self.title)

    @cached_property
    def printed(self) -> list[str]:
        return self.print_cells(self.values)

    @cached_property
    def short_labels(self) -> list[str]:
        """For an axis or a heading. A week goes by its first day, since its name is too long."""
        query = self.table.query
        if query and query.grain == "week" and self.metadata.role == "period":
            return [day or name for day, name in zip(self.values, self.printed, strict=True)]
        if query and query.grain == "month" and self.metadata.role == "period":
            return [
                short_month(value, self.table.names.language) if value else name
                for value, name in zip(self.values, self.printed, strict=True)
            ]
        return self.printed

    def print_cells(self, values: Sequence[Any], number_format: NumberFormat | None = None) -> list[str]:
        if self.is_measure:
            bare = (number_format or self.format).bare
            return [
                bare(exact) if exact is not None else "–" if value is None else one_line(str(value))
                for value, exact in zip(values, map(number, values), strict=True)
            ]
        names, query = self.table.names, self.table.query
        if query and query.grain and self.metadata.role == "period":
            periods = {
                value: label_name(value, query.grain, names.language, names.calendar) for value in set(values) if value
            }
            return [periods.get(value) or names.say("null") for value in values]
        if query and self.metadata.role == "age":
            return [names.cohort_age(query, value) for value in values]
        source = names.find(self.metadata.column)
        return [names.value(source, self._as_label(value)) for value in values]

    def _as_label(self, value: Any) -> Any:
        if self.kind in TEMPORAL and isinstance(value, str):
            return value.replace("T", " ", 1)
        return int(value) if isinstance(value, float) and value.is_integer() else value

    def label(self, row: int) -> str:
        """A cell that is not a quantity, for use in a sentence."""
        is_id = self.metadata.role in ("key", "group") and self.kind == "integer" and self.is_identifier
        return "#" * (is_id and self.printed[row][:1].isdigit()) + clipped(self.printed[row], _LABEL_LENGTH)


class ReportTable:
    """`step` is its number among the results of its report, from 1."""

    def __init__(self, annotated: AnnotatedResult, names: DisplayNames, step: int) -> None:
        self.result, self.metadata = annotated.result, annotated.metadata
        self.alias = f"q{step}"
        self.query = annotated.metadata.query if isinstance(annotated.metadata.query, MetricQuery) else None
        self.names = names.for_query(self.query, annotated.metadata.calendar)
        self.size = len(self.result.rows)
        keys = _distinct(self.result.columns)
        aliases = _distinct([_alias(name) for name in keys])
        described = zip(keys, aliases, self.metadata.columns, self.result.kinds, strict=True)
        self.columns = [ReportColumn(self, position, *parts) for position, parts in enumerate(described)]

    @cached_property
    def measures(self) -> list[ReportColumn]:
        return [column for column in self.columns if column.is_measure]

    @cached_property
    def labels(self) -> list[ReportColumn]:
        """The columns that tell rows apart. A key is among them only where the names beside it fall short."""
        labels = [column for column in self.columns if not column.is_measure]
        named = [column for column in labels if not column.is_identifier or column.metadata.role == "group"]
        tables = {(column.metadata.column or "").rpartition(".")[0] for column in named}
        nameless = [
            each for each in labels if self.query and (each.metadata.column or "").rpartition(".")[0] not in tables
        ]
        kept = [column for column in labels if column in named or column in nameless]
        if kept == labels or len(set(zip(*(column.printed for column in kept), strict=True))) == self.size:
            return kept
        return [*named, *(column for column in labels if column not in named)]

    @cached_property
    def two_groupings(self) -> tuple[list[ReportColumn], list[ReportColumn]] | None:
        """Its labels, split in two where the values of both parts repeat. A column that describes another does not."""
        labels = self.labels
        if len(set(joined_labels(labels))) < self.size or (self.query and self.query.order):
            return None
        last = [column for column in labels if column.metadata.role == "period"] or labels[-1:]
        split = [column for column in labels if column not in last], last
        return split if all(0 < len(set(joined_labels(part))) < self.size for part in split) else None

    def column(self, role: str, metric: str | None = None) -> ReportColumn | None:
        return next(
            (each for each in self.columns if each.metadata.role == role and each.metadata.metric == metric), None
        )

    def section_columns(self) -> tuple[SectionColumn, ...]:
        return tuple(
            SectionColumn(
                name=column.name,
                title=column.header,
                numeric=column.is_measure,
                kind=column.kind,
                fraction=column.is_measure and column.format.fractional,
                scale=column.format.scale,
                metric=column.metric,
            )
            for column in self.columns
        )

    def row_name(self, row: int, labels: Iterable[ReportColumn]) -> str:
        return " / ".join(column.label(row) for column in labels)

    def row_title(self, row: int) -> str:
        """Its labels, or else its number. A record needs neither."""
        if isinstance(self.metadata.query, RowQuery):
            return ""
        numbered = self.names.say("origin.row", row=row + 1) * (self.size > 1)
        return self.row_name(row, self.labels[:_ROW_LABELS]) or numbered

    @cached_property
    def partial_periods(self) -> set[str]:
        """The labels of the weeks, months and so on that the query's dates, or the data, cover only a part of."""
        if not (self.query and (grain := self.query.grain)):
            return set()
        metadata, asked = self.metadata, self.query.period or Period()
        whole = asked.widened(grain, metadata.calendar)
        days = [end for end, whole_end in ((asked.start, whole.start), (asked.end, whole.end)) if end != whole_end]
        days += [metadata.partial_day, metadata.as_of if metadata.unfinished and metadata.reaches_ahead else None]
        return {label(day, grain, metadata.calendar) for day in days if day}

    @cached_property
    def measured(self) -> Period | None:
        """The days that its figures were read on, if all are balances or windows that were read on the same days."""
        return self._measured("value")

    @cached_property
    def compared(self) -> Period | None:
        """The days that the earlier figures were read on."""
        return self._measured("previous") or self.metadata.compared

    def _measured(self, role: str) -> Period | None:
        days = {column.metadata.measured for column in self.measures if column.metadata.role == role}
        return days.pop() if len(days) == 1 and self.query and not self.query.grain else None

    @cached_property
    def latest_period(self) -> str | None:
        """The label of the last one. Those that are still to come, and are listed for their target, do not count."""
        period, is_targeted = self.column("period"), self.query and self.query.against_target
        values = [column.numbers for column in self.measures if column.metadata.role == "value"]
        labels = enumerate(period.values if period else ())
        begun = (each for row, each in labels if not is_targeted or any(numbers[row] for numbers in values))
        return max(filter(None, begun), default=None)

    @cached_property
    def incomplete_rows(self) -> frozenset[int]:
        """Those whose period has not ended, or is covered only in part."""
        if not (period := self.column("period")):
            return frozenset()
        last = self.latest_period
        labels = self.partial_periods | (
            {last} if self.metadata.unfinished and last and not self.metadata.reaches_ahead else set()
        )
        return frozenset(row for row, value in enumerate(period.values) if value in labels)

    @cached_property
    def limited(self) -> bool:
        """Whether the query's own limit may have left rows out."""
        if isinstance(query := self.metadata.query, MetricQuery | ListQuery):
            return query.limit is not None and self.size >= query.limit
        if self.size == 1 and len(self.measures) == len(self.columns):
            return False
        if outline := self.metadata.outline:
            return outline.skips_rows or self.size in outline.limits
        return " LIMIT " in self.result.sql  # an earlier version stored it, with no outline

    @property
    def sorted_by(self) -> tuple[ReportColumn, bool] | None:
        """The column whose highest (True) or lowest values come first, where no leading rows are skipped."""
        order, outline = self.query and self.query.order, self.metadata.outline
        if order and not order.place and (column := self.column(order.of, order.metric)):
            return column, order.descending
        if outline and outline.order and not outline.skips_rows and outline.order[0] < len(self.columns):
            return self.columns[outline.order[0]], outline.order[1]
        return None

    @property
    def complete(self) -> bool:
        """Whether these are all of the query's rows."""
        return not (self.result.truncated or self.limited or self.metadata.null_group_left_out)

    @cached_property
    def title(self) -> str:
        names, query = self.names, self.metadata.query
        if isinstance(query, RowQuery):
            key = one_line(str(query.key))
            return capitalized(names.say("title.record", table=names.column(query.table), key=key))
        if isinstance(query, ListQuery):
            return capitalized(names.say("title.list", table=names.column(query.table)))
        if query is None:
            return names.say("result")
        metrics, groups = names.listed([names.metric(name) for name in query.metrics]), names.grouping(query)
        return capitalized(names.say("title.by", metrics=metrics, groups=names.listed(groups)) if groups else metrics)


def joined_labels(columns: Sequence[ReportColumn]) -> list[str]:
    """For each row, its labels in these columns as one text."""
    return [" / ".join(labels) for labels in zip(*(column.short_labels for column in columns), strict=True)]


def _distinct(names: Iterable[str]) -> list[str]:
    """A repeated name gets the first number that no other column has."""
    names = list(names)
    taken, uses, distinct = set(names), Counter[str](), []
    for name in names:
        uses[name] += 1
        numbered = name
        if uses[name] > 1:
            while (numbered := f"{name}_{uses[name]}") in taken:
                uses[name] += 1
            taken.add(numbered)
        distinct.append(numbered)
    return distinct


def _alias(name: str) -> str:
    """An identifier, as Python's parser normalises them."""
    alias = re.sub(r"\W+", "_", unicodedata.normalize("NFKC", name).lower()).strip("_")[:_ALIAS_LENGTH]
    if alias.isidentifier():
        return alias + "_" * keyword.iskeyword(alias)
    return f"column_{alias}" if f"_{alias}".isidentifier() and alias else "column"
