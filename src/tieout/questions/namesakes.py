"""Asking which record is meant, where a question gives a name that several of them have."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from tieout.catalog import Catalog
from tieout.language.scripts import Language
from tieout.project import Caller
from tieout.questions.outcome import Ambiguous, Option, Understood
from tieout.questions.words import say
from tieout.semantic import SemanticLayer
from tieout.semantic.duplicate_labels import DuplicateLabels
from tieout.semantic.query import Filter, MetricQuery, RowQuery

Shared = dict[Filter, DuplicateLabels]


@dataclass(frozen=True)
class NameCheck:
    catalog: Catalog
    metrics: SemanticLayer
    caller: Caller
    previous: MetricQuery | RowQuery | None
    language: Language

    def settle(self, reading: Understood) -> Understood | Ambiguous:
        """The options are each record, a row for each, and all of them as one."""
        query, shared = reading.query, self._shared(reading)
        if isinstance(query, RowQuery) or not shared:
            return reading
        (named, first), *more = shared.items()
        prompt = self._say("shared_name", name=first.name, table=first.table.display(self.language))
        options = [] if more else list(self._each_record(query, named, first))
        if options:
            columns = self._say("list").join(column.display(self.language) for column in first.columns)
            prompt += self._say("told_apart_by", columns=columns)
        selects = query.order or query.having or query.share
        if not selects and all(each.op == "in" and each in query.filters for each in shared):
            group_by = (*query.group_by, *(each.table.name for each in shared.values()))
            options.append((self._say("namesakes_apart"), query.model_copy(update={"group_by": group_by})))
        options.append((self._together(shared), query))
        return Ambiguous(prompt, tuple(Option(label, replace(reading, query=meant)) for label, meant in options))

    def note(self, options: Iterable[Option]) -> tuple[Option, ...]:
        """An option that adds up namesakes says so, since nothing more is asked once it is chosen."""
        return tuple(
            replace(option, label=option.label + self._say("comma") + self._together(shared))
            if (shared := self._shared(option.reading))
            else option
            for option in options
        )

    def _shared(self, reading: Understood) -> Shared:
        """The filters that would take several records for one. Those of the previous question were settled there."""
        query, settled, shared = reading.query, _filters(self.previous), {}
        for named in (each for each in _filters(query) if each not in settled):
            groups = {named.column, self.catalog.column(named.column).table}
            has_own_rows = named.op == "in" and isinstance(query, MetricQuery) and groups & set(query.group_by)
            if not has_own_rows and (found := self.metrics.duplicate_labels(named, self.caller, reading.waive)):
                shared[named] = found
        return shared

    def _each_record(
        self, query: MetricQuery, named: Filter, found: DuplicateLabels
    ) -> Iterator[tuple[str, MetricQuery]]:
        for record in found.records:
            keyed = Filter(column=found.columns[0].ref, op=named.op, values=(record[0], *found.others))
            filters = {
                field: tuple(keyed if each == named else each for each in getattr(query, field))
                for field in ("filters", "share_of")
            }
            label = self._say("comma").join(str(value) for value in record if value is not None)
            yield label, query.model_copy(update=filters)

    def _together(self, shared: Shared) -> str:
        return self._say("namesakes_together", name=self._say("list").join(each.name for each in shared.values()))

    def _say(self, message: str, **parts: object) -> str:
        return say(self.language, message, **parts)


def _filters(query: MetricQuery | RowQuery | None) -> tuple[Filter, ...]:
    return (*query.filters, *query.share_of) if isinstance(query, MetricQuery) else ()
