"""Analysts' commentary on tables that no project file describes: true statements, and subtly false ones."""

import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from tests.support.parts import assemble
from tieout.report import Reporter
from tieout.semantic import SemanticLayer

NOW = datetime(2026, 11, 18, 10)
FILES = sorted((Path(__file__).parent / "commentary").glob("*.yaml"))
CASES = {f"{file.stem}:{n}": case for file in FILES for n, case in enumerate(YAML(typ="safe").load(file), 1)}


def verdicts(case, folder):
    """Each statement, whether it is true, and its verdict."""
    with closing(sqlite3.connect(folder / "data.db")) as database:
        database.executescript(case["tables"])
    with assemble(folder, "database: sqlite:///data.db\n") as parts:
        layer, reporter = SemanticLayer(parts.catalog, parts.engine, parts.gate), Reporter(parts.catalog, lambda _: NOW)
        results = [layer.run_sql(sql, parts.project.operator(), "test") for sql in case["queries"]]
        texts = [(text, kind == "holds") for kind in ("holds", "fails") for text in case[kind]]
        return [(text, is_true, reporter.verify(text, results)) for text, is_true in texts]


@pytest.mark.parametrize("name", CASES)
def test_true_commentary_passes_and_false_is_stopped(name, tmp_path):
    """`misjudged` lists the statements that the check is known to get wrong."""
    wrong = [text for text, is_true, verdict in verdicts(CASES[name], tmp_path) if verdict.ok != is_true]
    assert wrong == CASES[name].get("misjudged", [])
