"""Keeping what a person said that a word stands for, so that nobody is asked again."""

from typing import Any

from tieout.catalog import Catalog
from tieout.language.scripts import script_of
from tieout.project.specs import Named
from tieout.questions import Synonym


def synonym_patch(synonym: Synonym, catalog: Catalog) -> dict[str, Any]:
    """The change to the project's files. It is empty if a confirmation would lapse, or they do not list the table."""
    word, kind, name = synonym
    if kind == "metric":
        spec = catalog.project.metrics.get(name)
        return {"metrics": {name: keys}} if spec and not spec.confirmed_by and (keys := _keys(word, name, spec)) else {}
    table, _, column = name.rpartition(".") if kind == "column" else (name, "", "")
    if table not in (catalog.project.tables or ()) or (column and column not in catalog.tables[table].columns):
        return {}
    own = catalog.tables[table].columns[column].spec if column else catalog.tables[table].spec
    keys = _keys(word, column or table, own)
    return {"tables": {table: {"columns": {column: keys}} if column else keys}} if keys else {}


def _keys(word: str, name: str, spec: Named) -> dict[str, list[str]]:
    """A report uses the first synonym in its language, so the name that it uses now stays first."""
    shown = spec.display(name, script_of(word))
    kept = [*spec.synonyms, shown] if script_of(shown) == script_of(word) else [*spec.synonyms]
    return {} if word in spec.words() else {"synonyms": list(dict.fromkeys([*kept, word]))}
