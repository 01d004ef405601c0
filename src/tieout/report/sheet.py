"""A finding laid out for people: each column with its title, its unit and the way its cells are written."""

import keyword
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal
from functools import cached_property
from typing import Any

from tieout.language import periods
from tieout.language.messages import capitalized
from tieout.project.kinds import NUMERIC, TEMPORAL, Kind
from tieout.report.dates import label_name
from tieout.report.model import Cell
from tieout.report.names import Names, clipped, one_line
from tieout.report.numbers import Style, number
from tieout.semantic.query import MetricQuery, RowQuery
from tieout.semantic.result import AnnotatedResult, ResultColumn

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
_HANDLE_LENGTH = 40
_ROW_LABELS = 3


@dataclass(frozen=True, eq=False)
class Field:
    """One column of a result."""

    sheet: "Sheet"
    position: int
    name: str
    """The result's own name for it, numbered if an earlier column has the same one."""
    handle: str
    """Its name in references and charts."""
    heading: ResultColumn
    kind: Kind

    @cached_property
    def values(self) -> list[Any]:
        return [row[self.position] for row in self.sheet.result.rows]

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
        return Cell(query_id=self.sheet.result.query_id, row=row, column=self.name)

    @property
    def lookalike(self) -> bool:
        return self.heading.name in self.sheet.metadata.lookalikes

    @property
    def metric(self) -> str | None:
        return None if self.lookalike else self.heading.metric

    @property
    def adds_up(self) -> bool:
        """Whether the sum of its rows means anything. Of a plain column of free SQL, only its author knows."""
        role, query = self.heading.role, self.sheet.query
        of_own_whole = role == "share" and query is not None and bool(query.share_of)
        return self.heading.additive and not (of_own_whole or role in ("growth", "running_total"))

    @cached_property
    def is_measure(self) -> bool:
        """Whether it holds quantities. Ids, years and the like are labels, although they are numbers."""
        if self.heading.role != "plain":
            return self.heading.role not in ("group", "key", "period")
        masked = self.heading.name in self.sheet.result.masked
        return self.kind in NUMERIC and not (masked or self.is_identifier or self.is_calendar)

    @property
    def is_identifier(self) -> bool:
        if self.heading.role == "key":
            return True
        if column := self.sheet.names.find(self.heading.column):
            catalog = self.sheet.names.catalog
            keys = (join.many_columns for join in catalog.joins if join.many == column.table)
            if any(column.name in key for key in (catalog.tables[column.table].primary_key, *keys)):
                return True
        return _IDENTIFIER.search(self.heading.name) is not None and self._whole

    @cached_property
    def is_calendar(self) -> bool:
        if self.heading.role == "period" or self.kind in TEMPORAL:
            return True
        if _CALENDAR.fullmatch(self.heading.name):
            return self._whole
        years = (value is not None and 1800 < value < 2200 for value in self.numbers)
        return _YEAR.search(self.heading.name) is not None and self._whole and all(years)

    @cached_property
    def _whole(self) -> bool:
        return self.kind == "integer" or all(n is None or n == n.to_integral_value() for n in self.numbers)

    @cached_property
    def style(self) -> Style:
        names, role = self.sheet.names, self.heading.role
        style = Style(names.language, names.display, names.unit(self.metric, role), signed=role in ("change", "growth"))
        return replace(style, whole=self._whole and not style.currency)

    @cached_property
    def title(self) -> str:
        names, query, heading = self.sheet.names, self.sheet.query, self.heading
        own = clipped(one_line(self.name), _LABEL_LENGTH)
        if self.lookalike:
            return names.say("heading.lookalike", column=own)
        if query and heading.role == "period":
            return names.say(f"grain.{query.grain}")
        if query and heading.metric:
            return self._metric_title(query, heading.metric)
        if heading.metric in names.catalog.project.metrics and self._alone_shows(heading.metric):
            return names.metric(heading.metric or "")
        column = names.find(heading.column)
        if column and heading.role == "key" and names.catalog.tables[column.table].primary_key == (column.name,):
            return names.say("heading.key", table=names.column(column.table))
        if column and isinstance(self.sheet.metadata.query, RowQuery):
            return column.display(names.language)
        if column and (query or self.name.casefold() == column.name.casefold()):
            return names.column(column.ref)
        return own.replace("_", " ").strip() or self.handle

    def _alone_shows(self, metric: str | None) -> bool:
        return sum(heading.metric == metric for heading in self.sheet.metadata.columns) == 1

    def _metric_title(self, query: MetricQuery, metric: str) -> str:
        names, role = self.sheet.names, self.heading.role
        if query.share_of and role in ("value", "whole"):
            key = "heading.part" if role == "value" else "heading.whole"
            return names.say(key, metric=names.metric(metric), part=names.part(query))
        return names.say(f"aspect.{role}", metric=names.metric(metric))

    @property
    def header(self) -> str:
        """The title with the unit, over a table's column or along a chart's axis."""
        unit = self.style.heading if self.is_measure else ""
        return capitalized(self.sheet.names.say("aside", text=self.title, aside=unit) if unit else self.title)

    @cached_property
    def printed(self) -> list[str]:
        if self.is_measure:
            bare = self.style.bare
            return [
                bare(exact) if exact is not None else "–" if value is None else one_line(str(value))
                for value, exact in zip(self.values, self.numbers, strict=True)
            ]
        names, query = self.sheet.names, self.sheet.query
        if query and query.grain and self.heading.role == "period":
            spoken = {value: label_name(value, query.grain, names.language) for value in set(self.values) if value}
            return [spoken.get(value) or names.say("null") for value in self.values]
        column = names.find(self.heading.column)
        return [names.value(column, self._as_label(value)) for value in self.values]

    def _as_label(self, value: Any) -> Any:
        if self.kind in TEMPORAL and isinstance(value, str):
            return value.replace("T", " ", 1)
        return int(value) if isinstance(value, float) and value.is_integer() else value

    def label(self, row: int) -> str:
        """A cell that is not a quantity, for use in a sentence."""
        mark = "#" if self.heading.role == "key" and self.kind == "integer" else ""
        return mark + clipped(self.printed[row], _LABEL_LENGTH)


class Sheet:
    def __init__(self, finding: AnnotatedResult, names: Names, step: int) -> None:
        self.result, self.metadata, self.names = finding.result, finding.metadata, names
        self.handle = f"q{step}"
        self.query = finding.metadata.query if isinstance(finding.metadata.query, MetricQuery) else None
        self.size = len(self.result.rows)
        columns = _distinct(self.result.columns)
        handles = _distinct([_handle(name) for name in columns])
        described = zip(columns, handles, self.metadata.columns, self.result.kinds, strict=True)
        self.fields = [Field(self, position, *parts) for position, parts in enumerate(described)]

    @cached_property
    def measures(self) -> list[Field]:
        return [field for field in self.fields if field.is_measure]

    @cached_property
    def labels(self) -> list[Field]:
        """The columns that tell rows apart. A key is among them only where the names beside it fall short."""
        labels = [field for field in self.fields if not field.is_measure]
        named = [field for field in labels if not field.is_identifier or field.heading.role == "group"]
        tables = {(field.heading.column or "").rpartition(".")[0] for field in named}
        nameless = [f for f in labels if self.query and (f.heading.column or "").rpartition(".")[0] not in tables]
        kept = [field for field in labels if field in named or field in nameless]
        if kept == labels or len(set(zip(*(field.printed for field in kept), strict=True))) == self.size:
            return kept
        return [*named, *(field for field in labels if field not in named)]

    def field(self, role: str, metric: str | None = None) -> Field | None:
        return next((f for f in self.fields if f.heading.role == role and f.heading.metric == metric), None)

    def row_name(self, row: int, labels: Iterable[Field]) -> str:
        return " / ".join(field.label(row) for field in labels)

    def row_title(self, row: int) -> str:
        """Its labels, or else its number. A record needs neither."""
        if isinstance(self.metadata.query, RowQuery):
            return ""
        numbered = self.names.say("origin.row", row=row + 1) * (self.size > 1)
        return self.row_name(row, self.labels[:_ROW_LABELS]) or numbered

    @cached_property
    def partial_periods(self) -> set[str]:
        """The labels of the weeks, months and so on that the query's dates cover only a part of."""
        query, day = self.query, timedelta(days=1)
        if not (query and query.grain and query.period):
            return set()
        ends = ((query.period.start, -day), (query.period.end, day))
        inner = ((end, end + outward) for end, outward in ends if end and date.min < end < date.max)
        labels = ((periods.label(end, query.grain), periods.label(beyond, query.grain)) for end, beyond in inner)
        return {own for own, other in labels if own == other}

    @cached_property
    def limited(self) -> bool:
        """Whether the query's own limit may have left rows out."""
        if self.query:
            return self.query.limit is not None and self.size >= self.query.limit
        if self.size == 1 and len(self.measures) == len(self.fields):
            return False
        # A subquery that picks one value cuts no list.
        limits = re.findall(r"(?i)\b(?:LIMIT|FETCH (?:FIRST|NEXT)) (?!1\))(\d{1,12})\b", self.result.sql)
        cut_to_one = self.size == 1 and "LIMIT 1)" in self.result.sql
        return cut_to_one or any(int(limit) <= self.size for limit in limits) or " OFFSET " in self.result.sql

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
        if query is None:
            return names.say("result")
        metrics, groups = names.listed([names.metric(name) for name in query.metrics]), names.grouping(query)
        return capitalized(names.say("title.by", metrics=metrics, groups=names.listed(groups)) if groups else metrics)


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


def _handle(name: str) -> str:
    """An identifier, as Python's parser normalises them. Vega reads `constructor` and the like from every object."""
    handle = re.sub(r"\W+", "_", unicodedata.normalize("NFKC", name).lower()).strip("_")[:_HANDLE_LENGTH]
    if handle.isidentifier():
        return handle + "_" * (keyword.iskeyword(handle) or handle == "constructor")
    return f"column_{handle}" if f"_{handle}".isidentifier() and handle else "column"
