"""`tieout eval`, as a person or CI runs it."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.support.scripted import sql_plan
from tests.support.shop import run_tieout
from tieout.engines import open_engine
from tieout.errors import SetupError
from tieout.evals.benchmark import Benchmark

SCRIPT = "CREATE TABLE boat (name TEXT, loa REAL); INSERT INTO boat VALUES ('Ada', 9.5), ('Bea', 12);"
LONGEST = "SELECT name FROM boat ORDER BY loa DESC LIMIT 1"


def test_labels_and_runs_can_be_kept_outside_the_project(shop, tmp_path):
    shutil.rmtree(shop.folder / "evals")
    shop.run("ask", "订单数")
    assert json.loads(shop.run("eval", "extract", "--json").stdout)["new"] == 1
    (tmp_path / "key.yaml").write_text("- {question: 订单数, expected: 7654321}", "utf-8")
    ran = shop.run("eval", "run", "--labels", tmp_path / "key.yaml", "--runs", tmp_path / "runs", "--json")
    assert (ran.returncode, json.loads(ran.stdout)["accuracy"]["of"]) == (1, 1)
    assert not any(b"7654321" in file.read_bytes() for file in (shop.folder / "evals").rglob("*.*"))


def test_a_benchmark_file_runs_as_it_is_with_no_project(model, tmp_path):
    (databases := tmp_path / "databases").mkdir()
    with closing(sqlite3.connect(databases / "port.sqlite")) as database:
        database.executescript(SCRIPT)
    (databases / "yard.sqlite.sql").write_text(SCRIPT)
    columns = [{"column_name": "LOA", "column_description": "Length overall"}, {"column_name": "dropped"}]
    described = {"marina.boat": columns, "marina.berth": []}  # as it is on PostgreSQL
    (databases / "yard.metadata.json").write_text(json.dumps({"table_metadata": described, "glossary": "- In metres"}))
    asked = {"question": "Which is longest?", "gold_sql": LONGEST}
    lines = [
        {"db": "port", **asked, "dialect": "sqlite", "question_zh": "哪条最长？", "gold_tables": ["boat"]},
        {"db": "yard", **asked, "dialect": "sqlite", "instructions": "Give its name."},
        {"db": "yard", **asked, "dialect": "postgres"},
        {"db": "yard", "question": "Who will win the regatta?"},
    ]
    (tmp_path / "questions.jsonl").write_text("\n".join(map(json.dumps, lines)))

    def run(*options):
        settings = {"TIEOUT_MODEL": "scripted", "TIEOUT_BASE_URL": model.url, "TIEOUT_EMBEDDINGS": "off"}
        ran = run_tieout("eval", "run", "questions.jsonl", "--jobs", 1, "--json", *options, cwd=tmp_path, **settings)
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return json.loads(ran.stdout)

    model.will_say(sql_plan(LONGEST), "That one.", sql_plan("SELECT MIN(name) FROM boat"), "That.", {"decline": "No."})
    report = run()
    assert (report["accuracy"]["right"], report["accuracy"]["of"], report["manifest"]["left_out"]) == (2, 3, 1)
    assert all(words in model.told(2) for words in ("Length overall", "In metres", "Give its name."))
    (wrong,) = report["wrong"]
    assert ("MIN(" in wrong["sql"][0], "Ada" in wrong["reason"], "Bea" in wrong["reason"]) == (True, True, True)

    model.will_say(sql_plan(LONGEST), "见表。")
    assert run("--language", "zh", "--database", f"sqlite:///{databases}/{{db}}.sqlite")["accuracy"]["value"] == 1
    assert "哪条最长" in model.told(5)


@pytest.mark.parametrize("database", ["sqlite", "postgres", "mariadb"], indirect=True)
def test_a_benchmark_is_loaded_whole_and_once(database, tmp_path):
    benchmark = Benchmark(tmp_path, database.url.replace(database.name, f"{database.name}_{{db}}"), load=True)
    script = tmp_path / f"port.{benchmark.dialect}.sql"
    script.write_text(f"{SCRIPT} INSERT INTO nowhere VALUES (1);")
    with pytest.raises(SetupError, match="nowhere"):
        benchmark.project("port", tmp_path)
    script.write_text(SCRIPT)
    for _ in range(2):
        project = benchmark.project("port", tmp_path)
    with closing(open_engine(project)) as engine:
        assert engine.fetch("SELECT COUNT(*) FROM boat", project.limits).rows[0][0] == 2
