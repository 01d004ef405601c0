"""How to read a result. A legend is written before its query runs and stored with it, and the result does the rest."""

import re
from functools import cache, lru_cache

from pydantic import AliasChoices, BaseModel, Field, TypeAdapter

from tieout.catalog import Catalog
from tieout.project import Caller, Evidence
from tieout.semantic.result import AnnotatedResult, ColumnDerivation, ResultColumn, ResultMetadata, SqlOutline
from tieout.store import Queries, Result

FREE_SQL = Evidence(kind="sql", name="sql", source="naming_semantic")
WORD = re.compile(r"\w+")
AFTER_QUOTE = re.compile(r"""(?<=["'`\[])[^"'`\[\]]+""")
SEPARATORS = re.compile(r"[\W_]+")


class CompiledMetadata(BaseModel, frozen=True):
    metadata: ResultMetadata = Field(validation_alias=AliasChoices("metadata", "meaning"))
    notes: tuple[str, ...] = ()
    """The flags of the meaning that the result's last columns hold. A finding does not show those columns."""
    ends: bool = False
    """The last two columns hold the first and the last period that has a row."""

    def read(self, result: Result) -> AnnotatedResult:
        if not (self.notes or self.ends):
            return AnnotatedResult(result, self.metadata)
        width = len(self.metadata.columns)
        noted = {note: any(row[place] for row in result.rows) for place, note in enumerate(self.notes, width)}
        rows = [row[:width] for row in result.rows]
        shown = {"columns": result.columns[:width], "kinds": result.kinds[:width], "rows": rows}
        meaning = self.metadata.with_rows_from(*result.rows[0][-2:]) if self.ends and rows else self.metadata
        return AnnotatedResult(result.model_copy(update=shown), meaning.model_copy(update=noted))


class SqlColumn(BaseModel, frozen=True):
    metric: str | None = None
    """The metric whose MEASURE it is."""
    additive: bool = True
    column: str | None = None
    """The `table.column` that it shows as it is stored."""
    genuine: bool = False
    """It has a right to its name: it is the metric of that name, spelled out or not, or a stored column called so."""
    derivation: ColumnDerivation = ColumnDerivation()


class SqlMetadata(BaseModel, frozen=True):
    columns: tuple[SqlColumn, ...] = ()
    evidence: tuple[Evidence, ...] = (FREE_SQL,)
    outline: SqlOutline | None = None
    words: dict[str, tuple[str, ...]] = {}
    """The words for metrics that a column may turn out to be named with, and the metrics that each means."""

    def read(self, result: Result) -> AnnotatedResult:
        # Where a `*` has merged or dropped columns, positions tell nothing.
        known = self.columns if len(self.columns) == len(result.columns) else [SqlColumn()] * len(result.columns)
        columns = list(zip(result.columns, known, strict=True))
        lookalikes = tuple(name for name, column in columns if _folded(name) in self.words and not column.genuine)
        headings = (
            ResultColumn(name=name, role="value" if each.metric else "plain", **each.model_dump(exclude={"genuine"}))
            for name, each in columns
        )
        meaning = ResultMetadata(
            columns=tuple(headings),
            evidence=tuple(dict.fromkeys((*self.evidence, FREE_SQL))) if lookalikes else self.evidence,
            lookalikes=lookalikes,
            outline=self.outline,
        )
        return AnnotatedResult(result, meaning)


class MetricWords:
    """The names, titles and synonyms of the project's metrics."""

    def __init__(self, catalog: Catalog) -> None:
        self._meant: dict[str, tuple[str, ...]] = {}
        for name, spec in catalog.project.metrics.items():
            for word in {_folded(word) for word in (name, *spec.words())} - {""}:
                self._meant[word] = (*self._meant.get(word, ()), name)
        stored = {_folded(name) for table in catalog.tables.values() for name in table.columns}
        self._behind_stars = stored & self._meant.keys()

    def meant(self, name: str) -> tuple[str, ...]:
        return self._meant.get(_folded(name), ())

    def within(self, sql: str) -> dict[str, tuple[str, ...]]:
        """Those that could name a column of the SQL's result. It is not parsed for this."""
        written = {_folded(word) for word in {*WORD.findall(sql), *AFTER_QUOTE.findall(sql)}}
        found = (written & self._meant.keys()) | (self._behind_stars if "*" in sql else set())
        return {word: self._meant[word] for word in sorted(found)}


metric_words = lru_cache(maxsize=4)(MetricWords)


def load_result(queries: Queries, query_id: str, caller: Caller) -> AnnotatedResult:
    """The finding that a query gave when it ran."""
    result, legend = queries.get(query_id, caller)
    return _legends().validate_json(legend or "{}").read(result)


@cache
def _legends() -> TypeAdapter[CompiledMetadata | SqlMetadata]:
    return TypeAdapter(CompiledMetadata | SqlMetadata)


def _folded(name: str) -> str:
    return SEPARATORS.sub("", name).casefold()
