"""What is known about a result before its query runs. It is stored with the result, which completes it."""

import re
from functools import cache, lru_cache

from pydantic import AliasChoices, BaseModel, Field, TypeAdapter

from tieout.catalog import Catalog
from tieout.project import Evidence
from tieout.semantic.query import RowQuery
from tieout.semantic.result import (
    AnnotatedResult,
    ColumnDerivation,
    MissingLookup,
    ResultColumn,
    ResultMetadata,
    SqlOutline,
)
from tieout.store import Result

FREE_SQL = Evidence(kind="sql", name="sql", source="naming_semantic")
WORD = re.compile(r"\w+")
AFTER_QUOTE = re.compile(r"""(?<=["'`\[])[^"'`\[\]]+""")
SEPARATORS = re.compile(r"[\W_]+")


class CompiledMetadata(BaseModel, frozen=True):
    """Of a metric query. What its rows cannot show, such as a tie just past the limit, comes in extra last columns:
    one for each of `notes`, one for each of `lookups`, then two for `ends`."""

    metadata: ResultMetadata = Field(validation_alias=AliasChoices("metadata", "meaning"))
    notes: tuple[str, ...] = ()
    """Boolean fields of the metadata. Each is true if its column is 1 in any row."""
    lookups: tuple[MissingLookup, ...] = ()
    ends: bool = False
    """The first and the last period that has a row."""

    def read(self, result: Result) -> AnnotatedResult:
        if isinstance(self.metadata.query, RowQuery):
            return AnnotatedResult(result, self.metadata)
        names, rows = tuple(column.name for column in self.metadata.columns), result.rows
        width = len(names)

        def flagged(position: int) -> bool:
            return any(row[width + position] for row in rows)

        found: dict[str, object] = {note: flagged(position) for position, note in enumerate(self.notes)}
        found["missing_lookups"] = tuple(each for n, each in enumerate(self.lookups, len(self.notes)) if flagged(n))
        metadata = self.metadata.with_rows_from(*rows[0][-2:]) if self.ends and rows else self.metadata
        shown = {
            "columns": names,  # the SQL has shorter ones, where the engine limits their length
            "masked": tuple(name for name, own in zip(names, result.columns, strict=False) if own in result.masked),
            "kinds": result.kinds[:width],
            "rows": [row[:width] for row in rows] if len(result.columns) > width else rows,
        }
        return AnnotatedResult(result.model_copy(update=shown), metadata.model_copy(update=found))


class SqlColumn(BaseModel, frozen=True):
    metric: str | None = None
    """The metric whose MEASURE it is."""
    additive: bool = True
    column: str | None = None
    """The `table.column` that it shows as it is stored."""
    genuine: bool = False
    """Its name does not mislead: it computes the metric of that name, or shows a stored column of that name."""
    derivation: ColumnDerivation = ColumnDerivation()


class SqlMetadata(BaseModel, frozen=True):
    columns: tuple[SqlColumn, ...] = ()
    evidence: tuple[Evidence, ...] = (FREE_SQL,)
    outline: SqlOutline | None = None
    lookups: tuple[MissingLookup, ...] = ()
    words: dict[str, tuple[str, ...]] = {}
    """The words for metrics that a column may turn out to be named with, and the metrics that each means."""
    undescribed_sql: str | None = None
    """The rest of `columns`, and `outline`, are worked out from it if the result is ever loaded."""

    def read(self, result: Result) -> AnnotatedResult:
        # Where a `*` has merged or dropped columns, positions tell nothing.
        known = self.columns if len(self.columns) == len(result.columns) else [SqlColumn()] * len(result.columns)
        columns = list(zip(result.columns, known, strict=True))
        lookalikes = tuple(name for name, column in columns if _folded(name) in self.words and not column.genuine)
        described = (
            ResultColumn(name=name, role="value" if each.metric else "plain", **vars(each)) for name, each in columns
        )
        metadata = ResultMetadata(
            columns=tuple(described),
            evidence=tuple(dict.fromkeys((*self.evidence, FREE_SQL))) if lookalikes else self.evidence,
            lookalikes=lookalikes,
            outline=self.outline,
            missing_lookups=self.lookups,
        )
        return AnnotatedResult(result, metadata)


class MetricWords:
    """The names, titles and synonyms of the project's metrics."""

    def __init__(self, catalog: Catalog) -> None:
        self._meant: dict[str, tuple[str, ...]] = {}
        for name, spec in catalog.project.metrics.items():
            for word in {_folded(word) for word in (name, *spec.words())} - {""}:
                self._meant[word] = (*self._meant.get(word, ()), name)
        stored = {_folded(name) for table in catalog.tables.values() for name in table.columns}
        self._stored_names = stored & self._meant.keys()

    def meant(self, name: str) -> tuple[str, ...]:
        return self._meant.get(_folded(name), ())

    def within(self, sql: str) -> dict[str, tuple[str, ...]]:
        """Those that could name a column of the SQL's result. It is not parsed for this."""
        written = {_folded(word) for word in {*WORD.findall(sql), *AFTER_QUOTE.findall(sql)}}
        found = (written & self._meant.keys()) | (self._stored_names if "*" in sql else set())
        return {word: self._meant[word] for word in sorted(found)}


metric_words = lru_cache(maxsize=4)(MetricWords)


@cache
def stored_metadata() -> TypeAdapter[CompiledMetadata | SqlMetadata]:
    return TypeAdapter(CompiledMetadata | SqlMetadata)


def _folded(name: str) -> str:
    return SEPARATORS.sub("", name).casefold()
