"""`tieout export ossie`: the project's definitions as one model. Hidden columns and unlisted tables are not in it."""

import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import sqlglot
from ruamel.yaml import YAML
from sqlglot import exp

from tieout.app.workspace import Workspace
from tieout.catalog import Catalog, Column, Join, Table
from tieout.onboarding.ossie.model import OWN_KEYS, VENDOR, VERSION, WRITTEN, filled, fingerprint
from tieout.onboarding.trial import LeftOut
from tieout.project import Caller
from tieout.project.kinds import TEMPORAL
from tieout.project.specs import Named
from tieout.retrieval.spelling import Spelling
from tieout.semantic.model.aggregates import Aggregate, restricted
from tieout.semantic.model.binding import BOUND, bound, bound_columns
from tieout.semantic.model.semantic_model import SemanticModel


@dataclass(frozen=True)
class Export:
    document: dict[str, Any]
    unprotected: list[LeftOut]
    """What guards the data in tieout, and will not where the model is used."""
    left_out: list[LeftOut]

    def text(self, *, as_json: bool) -> str:
        if as_json:
            return json.dumps(self.document, ensure_ascii=False, indent=2) + "\n"
        yaml, stream = YAML(), io.StringIO()
        yaml.version, yaml.width = (1, 1), 2**30  # so that `no` and `on` are quoted, for readers of either version
        yaml.dump(self.document, stream)
        return stream.getvalue().removeprefix("%YAML 1.1\n---\n")


def export_ossie(workspace: Workspace, caller: Caller) -> Export:
    caller.require("admin")
    catalog, project, writer = workspace.catalog, workspace.project, _Writer(workspace)
    timed = [name for name in project.metrics if workspace.metrics.definition(name).kinds]
    ranged = [join for join in catalog.joins if join.valid]
    model = {
        "name": re.sub(r"\W+", "_", project.folder.name),
        "ai_context": filled({"instructions": writer.notes("")}),
        "datasets": [writer.dataset(table) for table in catalog.tables.values()],
        "relationships": [writer.relationship(join) for join in catalog.joins if not join.valid],
        "metrics": [writer.metric(name) for name in project.metrics if name not in timed],
        "custom_extensions": _extension(_dumped(project, OWN_KEYS["model"])),
    }
    document = {"version": VERSION, "semantic_model": [filled(model)]}
    why = "Ossie would read a balance, window, prior value, conversion or cohort as a plain aggregate."
    left_out = [*_not_portable(catalog), *(LeftOut(what=f"metric {name}", why=why) for name in timed)]
    left_out += (
        LeftOut(what=f"join {j.evidence.name}", why="Ossie has no join over a range of dates.") for j in ranged
    )
    return Export(document, list(_protections(catalog)), left_out)


class _Writer:
    def __init__(self, workspace: Workspace) -> None:
        self._catalog, self._engine = workspace.catalog, workspace.engine
        self._model = SemanticModel(workspace.catalog, workspace.engine)
        self._spelling = Spelling(workspace.engine.syntax)

    def dataset(self, table: Table) -> dict[str, Any]:
        place = table.info.place or (self._catalog.database, table.info.schema)
        source = ".".join(filter(None, (*place, (table.base or table).info.name)))
        return filled(
            {
                "name": _name(table.name),
                "source": source,
                "primary_key": list(table.primary_key),
                "unique_keys": [list(key) for key in table.unique_keys if key != table.primary_key],
                **_descriptions(table.spec, table.description, self.notes(table.name)),
                "fields": [self._field(column, table) for column in table.columns.values()],
                "custom_extensions": _extension(_dumped(table.spec, OWN_KEYS["table"])),
            }
        )

    def relationship(self, join: Join) -> dict[str, Any]:
        return {
            "name": _name("_".join((join.many, *join.many_columns, "to", join.one))),
            "from": _name(join.many),
            "to": _name(join.one),
            "from_columns": list(join.many_columns),
            "to_columns": list(join.one_columns),
            "custom_extensions": _extension(_dumped(join.evidence, OWN_KEYS["join"])),
        }

    def metric(self, name: str) -> dict[str, Any]:
        """Ossie has neither filters nor formulas, so both are written out."""
        spec = self._catalog.project.metrics[name]
        tree = self._model.metric(name).sql(self._aggregate)
        for column in bound_columns([tree]):
            column.set("table", self._identifier(_name(column.meta[BOUND])))
            column.set("this", self._identifier(column.name))
        syntax = self._engine.syntax
        tree = sqlglot.parse_one(syntax.render(tree), syntax.dialect)
        for division in tree.find_all(exp.Div):
            division.set("safe", False)  # its divisor is guarded already
        portable = tree.sql()
        own = {"source": spec.source} | _dumped(spec, OWN_KEYS["metric"] | WRITTEN)
        return filled(
            {
                "name": name,
                "expression": _expression(portable),
                **_descriptions(spec, spec.description),
                "custom_extensions": _extension(own | {"fingerprint": fingerprint(portable, self._engine.title)}),
            }
        )

    def notes(self, table: str) -> str:
        """The notes about a table. With "", the notes that name no table."""
        catalog = self._catalog
        return "\n\n".join(
            note.text
            for note in catalog.project.notes
            if table in ([catalog.any_table(name).name for name in note.tables] or [""])
        )

    def _aggregate(self, aggregate: Aggregate) -> exp.Expr:
        """`COUNT(*)` would not say what it counts."""
        call, table = aggregate.call.copy(), self._catalog.tables[aggregate.source.table]
        never_null = [*table.primary_key, *(name for name, column in table.columns.items() if not column.nullable)]
        if isinstance(call.this, exp.Star):
            any_column = bound(table.columns[next(iter([*never_null, *table.columns]))])
            call.set("this", any_column if never_null else exp.case().when(any_column.is_(exp.null()), "1").else_("1"))
        return restricted(call, aggregate.where)

    def _field(self, column: Column, table: Table) -> dict[str, Any]:
        return filled(
            {
                "name": column.name,
                "expression": _expression(self._value(column).sql()),
                "dimension": {"is_time": column.kind in TEMPORAL or column is table.time},
                **_descriptions(column.spec, column.description),
                "custom_extensions": _extension(_dumped(column.spec, OWN_KEYS["column"])),
            }
        )

    def _value(self, column: Column) -> exp.Expr:
        """A computed column is written out, unless that would name a hidden one."""
        table, syntax = self._catalog.tables[column.table], self._engine.syntax
        if not column.computed or not column.computed.stored <= table.columns.keys():
            return self._identifier(column.name)
        return sqlglot.parse_one(syntax.render(column.computed.sql), syntax.dialect)

    def _identifier(self, name: str) -> exp.Identifier:
        return exp.to_identifier(name, quoted=self._spelling.name(name) != name)


def _protections(catalog: Catalog) -> Iterator[LeftOut]:
    for name, rule in catalog.project.rules.items():
        yield LeftOut(what=f"rule {name}", why=f"Figures there will include the {rule.table} rows that it removes.")
    for name in catalog.project.roles:
        yield LeftOut(what=f"role {name}", why="Its row filters and permissions will not apply.")
    for table in catalog.tables.values():
        for name, spec in table.spec.columns.items():
            if spec.hidden:
                yield LeftOut(what=f"hidden {table.name}.{name}", why="It is not exported, but SQL can still read it.")
            elif spec.mask:
                yield LeftOut(what=f"mask on {table.name}.{name}", why="Its values will be shown in full.")
        if table.spec.approval:
            yield LeftOut(what=f"approval on {table.name}", why="It can be read with nobody's approval.")
        if table.spec.require_time_range:
            yield LeftOut(what=f"require_time_range on {table.name}", why="Queries may scan all of it.")


def _not_portable(catalog: Catalog) -> Iterator[LeftOut]:
    project = catalog.project
    yield LeftOut(what="units, value names, sources, segments and periods", why="Only tieout reads them back.")
    yield LeftOut(what="time zones and limits", why="Ossie has no place for them.")
    if any(spec.target or spec.finest_grain for spec in project.metrics.values()):
        yield LeftOut(what="target and finest_grain", why="Ossie has no place for them.")
    if project.examples:
        yield LeftOut(what="examples", why="Ossie has no place for a question's query.")
    if any(spec.evidence or spec.confirmed_by for _, spec in project.attested()):
        yield LeftOut(what="evidence and confirmations", why="They belong to this project's files.")


def _descriptions(spec: Named, description: str | None, instructions: str = "") -> dict[str, Any]:
    context = {"instructions": instructions, "synonyms": list(spec.synonyms)}
    return {"description": description, "ai_context": filled(context)}


def _expression(sql: str) -> dict[str, Any]:
    return {"dialects": [{"dialect": "ANSI_SQL", "expression": sql}]}


def _extension(own: dict[str, Any]) -> list[dict[str, str]]:
    return [{"vendor_name": VENDOR, "data": json.dumps({"tieout": own}, ensure_ascii=False)}] if own else []


def _dumped(spec: Any, keys: set[str]) -> dict[str, Any]:
    private = {"segments": {"__all__": {"evidence", "confirmed_by", "confirmed_at", "confirmed_digest"}}}
    return dict(spec.model_dump(mode="json", include=keys, exclude=private, exclude_defaults=True))


def _name(table: str) -> str:
    return table.replace(".", "_")
