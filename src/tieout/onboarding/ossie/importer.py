"""`tieout import ossie`: adding a model's definitions to the project. What the project says already stays."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from tieout.catalog import Column, Table
from tieout.errors import Refusal
from tieout.onboarding.ossie.model import (
    OWN_KEYS,
    WRITTEN,
    Dataset,
    Described,
    Model,
    OssieMetric,
    Relationship,
    filled,
    fingerprint,
    read_models,
)
from tieout.onboarding.ossie.names import ModelNames
from tieout.onboarding.trial import ProposedEdit, Trial, invalid_definition
from tieout.project.kinds import TEMPORAL
from tieout.project.specs import Named
from tieout.semantic.metadata import WORD
from tieout.semantic.model.semantic_model import MAX_NESTING

SOURCE = "bi_sql"


def import_ossie(file: Path, trial: Trial) -> None:
    for model in read_models(file):
        _Importer(model, trial).run()


class _Importer:
    def __init__(self, model: Model, trial: Trial) -> None:
        self._model, self._trial, self._names = model, trial, ModelNames(model, trial)
        self._calendars: dict[str, Column] = {}

    def run(self) -> None:
        model, trial = self._model, self._trial
        tables = [proposal for dataset in model.datasets for proposal in self._dataset(dataset)]
        if tables and trial.catalog.project.tables is None:
            # Once `tables` is written, only what it lists is readable.
            trial.offer([ProposedEdit("the list of tables", {"tables": {name: {} for name in trial.catalog.tables}})])
        trial.offer(tables)
        trial.offer([proposal for each in model.relationships for proposal in self._relationship(each)])
        metrics = [proposal for metric in model.metrics for proposal in self._metric(metric)]
        formulas = [each for each in metrics if any("formula" in entry for entry in each.patch["metrics"].values())]
        aggregates = [each for each in metrics if each not in formulas]
        trial.offer(aggregates)
        trial.offer(list(self._times(aggregates)))
        trial.offer(_parts_first(formulas))
        trial.offer([*self._notes(), *self._own_sections()])
        self._list_the_rest()

    def _dataset(self, dataset: Dataset) -> Iterator[ProposedEdit]:
        with self._trial.attempt(what := f"dataset {dataset.name}"):
            table = self._names.table(dataset)
            if sum(other.source == dataset.source for other in self._model.datasets) > 1:
                self._trial.leave_out(f"{what}, as a role of {table.name}", "Give a metric `via` to choose its join.")
            columns, times = {}, []
            for field in dataset.fields:
                with self._trial.attempt(f"field {dataset.name}.{field.name}"):
                    column = self._names.column(dataset, field.name)
                    key = _key(table.spec.columns, column.name)
                    columns[key] = _new(column.spec, _words(field, column) | field.own(OWN_KEYS["column"]))
                    times += [column] if field.dimension.is_time is not False and column.kind in TEMPORAL else []
            entry = _words(dataset, table) | ({"time": times[0].name} if len(times) == 1 else {})
            if len(times) == 1 and sum(bool(field.dimension.is_time) for field in dataset.fields) > 2:
                self._calendars[table.name] = times[0]
            if dataset.primary_key and not table.primary_key:
                entry["primary_key"] = [self._names.column(dataset, name).name for name in dataset.primary_key]
                if self._trial.repeats(table, entry["primary_key"]):
                    del entry["primary_key"]
                    self._trial.leave_out(f"primary_key of {dataset.name}", "Some rows share it.")
            entry = _new(table.spec, entry | dataset.own(OWN_KEYS["table"])) | filled({"columns": filled(columns)})
            if entry:
                catalog = self._trial.catalog
                keys = (key for key in catalog.project.tables or () if catalog.any_table(key).name == table.name)
                yield ProposedEdit(what, {"tables": {next(keys, table.name): entry}})

    def _relationship(self, given: Relationship) -> Iterator[ProposedEdit]:
        with self._trial.attempt(f"relationship {given.name}"):
            many, one = (
                [self._names.column(self._names.dataset(dataset), name) for name in names]
                for dataset, names in ((given.many, given.from_columns), (given.one, given.to_columns))
            )
            if len(many) != len(one):
                raise invalid_definition("Its two sides have different numbers of columns.")
            pairs = {(left.ref, right.ref) for left, right in zip(many, one, strict=True)}
            for join in self._trial.catalog.all_joins:
                if pairs == {(f"{join.many}.{left}", f"{join.one}.{right}") for left, right in join.pairs}:
                    return
            keys = (self._names.dataset(given.one).primary_key, *self._names.dataset(given.one).unique_keys)
            stated = any(key and set(key) <= set(given.to_columns) for key in keys)
            table, columns = self._trial.catalog.tables[one[0].table], [column.name for column in one]
            if self._trial.repeats(table, columns) if stated else not self._trial.is_key(table, columns):
                raise Refusal("fanout", f"Its columns are not known to be unique in {given.one}.")
            pointing = self._trial.catalog.tables[many[0].table]
            on = self._trial.spelling.join(pointing, [column.name for column in many], table, columns)
            entry = {"on": on, "source": SOURCE} | given.own(OWN_KEYS["join"])
            yield ProposedEdit(f"relationship {given.name}", {"joins": [entry]})

    def _metric(self, given: OssieMetric) -> Iterator[ProposedEdit]:
        with self._trial.attempt(what := f"metric {given.name}"):
            mark = fingerprint(given.expression.dialects[0].expression, self._trial.workspace.engine.title)
            untouched = given.own({"fingerprint"}).get("fingerprint") == mark
            written = given.own(WRITTEN) if untouched else self._names.metric(given.expression)
            metrics = self._trial.catalog.project.metrics
            if held := metrics.get(_key(metrics, given.name)):
                if held.model_dump(include=WRITTEN, exclude_none=True) != written:
                    raise Refusal("conflict", "The project defines it another way, and that stays.")
                return
            entry = written | filled(_descriptions(given)) | {"source": SOURCE}
            entry |= given.own(OWN_KEYS["metric"] - ({"time", "via"} if "formula" in written else set()))
            yield ProposedEdit(what, {"metrics": {given.name: entry}})

    def _times(self, metrics: Collection[ProposedEdit]) -> Iterator[ProposedEdit]:
        """A metric of a fact table with no time of its own has that of the table's date dimension."""
        for name in (name for each in metrics if each in self._trial.passed for name in each.patch["metrics"]):
            metric, joins = self._trial.metrics.definition(name), self._trial.catalog.joins
            times = [self._calendars[j.one].ref for j in joins if j.one in self._calendars and j.many in metric.tables]
            if len(times) == 1 and not metric.time:
                yield ProposedEdit(f"time of metric {name}", {"metrics": {name: {"time": times[0]}}})

    def _notes(self) -> Iterator[ProposedEdit]:
        """Instructions for a model become notes."""
        notes: list[dict[str, Any]] = [{"text": text} for text in _paragraphs(self._model)]
        for metric in self._model.metrics:
            notes += [{"text": f"{metric.name}: {text}"} for text in _paragraphs(metric)]
        for dataset in self._model.datasets:
            with suppress(Refusal):
                about = {"tables": [self._names.table(dataset).name]}
                notes += [{"text": text} | about for text in _paragraphs(dataset)]
                notes += [{"text": f"{f.name}: {text}"} | about for f in dataset.fields for text in _paragraphs(f)]
        known = {note.text.strip() for note in self._trial.catalog.project.notes}
        for note in notes:
            if note["text"] not in known:
                known.add(note["text"])
                yield ProposedEdit(f"note {note['text'][:40]}", {"notes": [note]})

    def _own_sections(self) -> Iterator[ProposedEdit]:
        project, own = self._trial.catalog.project, self._model.own(OWN_KEYS["model"])
        for section in ("segments", "periods"):
            for name, entry in own[section].items() if isinstance(own.get(section), dict) else ():
                if name not in getattr(project, section):
                    yield ProposedEdit(f"{section[:-1]} {name}", {section: {name: entry}})
        if not project.default_metric and str(own.get("default_metric")) in project.metrics:
            yield ProposedEdit("default_metric", {"default_metric": own["default_metric"]})

    def _list_the_rest(self) -> None:
        model, leave_out = self._model, self._trial.leave_out
        fields = [field for dataset in model.datasets for field in dataset.fields]
        for part in (model, *model.datasets, *fields, *model.relationships, *model.metrics):
            for extension in part.custom_extensions:
                if extension.own is None:
                    leave_out(f"{extension.vendor_name} extension of {part.name}", "It is another tool's.")
            if part.ai_context.examples:
                leave_out(f"sample questions of {part.name}", "An example needs its query.")
            if unknown := sorted((part.model_extra or {}).keys() - {"version", "datatype", "label"}):
                leave_out(f"{', '.join(unknown)} of {part.name}", "tieout does not know these keys.")
        if worded := [each.name for each in model.relationships if each.ai_context.model_fields_set]:
            leave_out(f"ai_context of {', '.join(worded)}", "A join has no words in tieout.")
        for dataset in model.datasets:
            with suppress(Refusal):
                if not all(self._names.table(dataset).is_unique_on(key) for key in dataset.unique_keys):
                    leave_out(f"unique_keys of {dataset.name}", "The project file holds only a primary key.")


def _parts_first(formulas: list[ProposedEdit]) -> list[ProposedEdit]:
    """In dependency order, so that a formula is tried only after the metrics that it uses."""
    texts = {name: entry["formula"] for each in formulas for name, entry in each.patch["metrics"].items()}
    depth = dict.fromkeys(texts, 0)
    for _ in range(min(len(texts), MAX_NESTING)):
        depth = {
            name: 1 + max((depth.get(word, 0) for word in WORD.findall(str(text))), default=0)
            for name, text in texts.items()
        }
    return sorted(formulas, key=lambda each: depth[next(iter(each.patch["metrics"]))])


def _descriptions(part: Described) -> dict[str, Any]:
    return {"description": part.description.strip(), "synonyms": list(part.ai_context.synonyms)}


def _words(part: Described, stored: Table | Column) -> dict[str, Any]:
    """Its name in the model is a synonym, where the database has another. A comment there need not be repeated."""
    said = _descriptions(part)
    if part.name.casefold() not in (stored.name.casefold(), stored.name.replace(".", "_").casefold()):
        said["synonyms"].append(part.name.replace("_", " "))
    return said | ({"description": ""} if said["description"] == stored.description else {})


def _new(spec: Named, entry: Mapping[str, Any]) -> dict[str, Any]:
    """What the entry would add to the spec."""
    words = [word for word in dict.fromkeys(entry["synonyms"]) if word not in spec.synonyms]
    return filled(
        {key: value for key, value in entry.items() if key not in spec.model_fields_set} | {"synonyms": words}
    )


def _key(entries: Mapping[str, object], name: str) -> str:
    """The name as the project file spells it."""
    alike = (key for key in entries if key.casefold() == name.casefold())
    return name if name in entries else next(alike, name)


def _paragraphs(part: Described) -> list[str]:
    return [text.strip() for text in part.ai_context.instructions.split("\n\n") if text.strip()]
