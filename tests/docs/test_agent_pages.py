"""The examples on the pages about models, context, evaluation and evidence."""

import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path
from typing import get_args

import pytest
import typer.main

from tests.docs.pages import blocks, rows, text_of
from tests.retrieval import clinic
from tests.support.scripted import sql_plan
from tests.support.servers import find_program
from tests.support.shop import TIEOUT, environment
from tieout.app import Service
from tieout.app.history.cases import Case
from tieout.evals.cells import Leniency, cell
from tieout.evals.leakage import LeakageCheck
from tieout.evals.match import ResultRows
from tieout.evals.records import RunFolder
from tieout.evals.run import run_suite
from tieout.evals.suite import SuiteOptions, load_suite
from tieout.interfaces.cli import app
from tieout.onboarding.demo import DATABASE
from tieout.project import Caller, Settings, load_project
from tieout.retrieval.evidence import stale_evidence
from tieout.retrieval.search.embeddings import ENGLISH_MODEL, MULTILINGUAL_MODEL
from tieout.retrieval.skills import read_skills

MODELS, CONTEXT, EVALUATION, EVIDENCE = (f"docs/{page}.md" for page in ("models", "context", "evaluation", "evidence"))
ANN = Caller("ann")


def quoted(text):
    return re.findall(r"`([^`]+)`", text)


def shell(line, folder, stdin="", **variables):
    path = f"{Path(TIEOUT).parent}{os.pathsep}{os.environ['PATH']}"
    settings = environment(PATH=path, TIEOUT_EMBEDDINGS="off", **variables)
    return subprocess.run(["sh", "-ec", line], cwd=folder, env=settings, input=stdin, capture_output=True, text=True)


def using(model):
    return {"TIEOUT_MODEL": "scripted", "TIEOUT_BASE_URL": model.url}


def test_each_provider_s_settings_are_valid():
    for _, url, name, _ in rows(MODELS, "provider"):
        given = dict(zip(["base_url"], quoted(url), strict=False))
        assert Settings(model=quoted(name)[0], **given).base_url.startswith("http")


@pytest.mark.parametrize("language", [0, 1])
def test_each_phrase_about_preferences_has_its_effect(shop, language):
    scale, looks, here, note, listing, forgetting = (said.split(" · ")[language] for said, _ in rows(MODELS, "say"))
    service = shop.service()
    plain = service.ask("sales last month", ANN, "t").text
    assert service.ask(here, ANN, "t").report.answer != plain
    assert service.preferences.of(ANN) == []
    for said in (scale, looks, note.replace("…", "llamas never pay")):
        service.ask(said, ANN)
    assert len(service.preferences.of(ANN)) == 3
    assert "llamas never pay" in service.ask(listing, ANN).text
    service.ask(forgetting, ANN)
    assert service.preferences.of(ANN) == []


def test_the_sample_context_is_real_output_and_keywords_are_taken(servers, tmp_path):
    clinic.fill(database := servers.create("sqlite"))
    database.close()
    (tmp_path / "tieout.yaml").write_text(f"database: {database.url}\n{clinic.PROJECT}", "utf-8")
    with Service(load_project(tmp_path), Settings()) as service:
        written = service.call("get_context", {"question": "海港店的收入"}, ANN)["text"].splitlines()
        assert service.call("get_context", json.loads(blocks(CONTEXT, "json")[0]), ANN)["tables"]
    assert [line for line in blocks(CONTEXT, "")[0].splitlines() if line not in written] == ["…"]


def test_the_embedding_models_that_are_named_are_the_defaults():
    assert quoted(rows(CONTEXT, "`TIEOUT_EMBEDDINGS`")[0][1]) == [ENGLISH_MODEL, MULTILINGUAL_MODEL]


def test_a_broken_metric_fails_the_run_and_compare_names_the_cases(shop):
    _, before, _, after, compare = blocks(EVALUATION, "sh")[0].splitlines()
    good = shell(before, shop.folder)
    assert (good.returncode, "100.0%" in good.stdout, "[1/" in good.stderr) == (0, True, True)
    shop.edit("sql: COUNT(orders.id)\n    where: orders.status = 'paid'", "sql: COUNT(orders.id)")
    assert shell(after, shop.folder).returncode == 1
    changed, *broken = re.search(r"# (.+)\. Broke (\S+) and (\S+)\.", compare).groups()
    shown = shell(compare, shop.folder).stdout
    assert (changed in shown, re.findall(r"^broke (\S+):", shown, re.MULTILINE)) == (True, broken)
    files = {file.name for file in (shop.folder / "evals/runs/after").glob("[!.]*")}
    assert files == set(quoted(rows(EVALUATION, "folder")[2][1]))

    assert "线上渠道的订单数" in (shop.folder / "evals/runs/after/report.txt").read_text("utf-8")
    assert shop.run("eval", "run", "--resume", "after", "--threshold", "0.8").returncode == 0
    assert "--resume after" in shell(after, shop.folder).stderr
    comparison = json.loads(shop.run("eval", "compare", "--json").stdout)
    assert (comparison["fixed"], comparison["changed"]) == ([], ["metrics.order_count"])
    assert "Fixed 2, broke 0" in shop.run("eval", "compare", "after", "before").stdout


def test_the_sample_labels_are_read_and_their_gold_runs(shop, tmp_path):
    (tmp_path / "a.jsonl").write_text('{"id": "3f9c01a2b7", "question": "sales this year"}')
    (tmp_path / "b.yaml").write_text(blocks(EVALUATION, "yaml")[0])
    suite = load_suite(shop.folder, SuiteOptions([tmp_path]))
    summary = run_suite(suite, RunFolder(tmp_path / "run"), lambda *_: None, jobs=1, resume=False, judge=None)
    assert (summary.accuracy.right, summary.misses) == (1, {"row_count": 1, "needs_model": 1})


def test_the_tables_of_keys_options_and_leniencies_are_those_of_the_code():
    def named(title):
        return {name.split()[0] for first, *_ in rows(EVALUATION, title) for name in quoted(first)}

    run = typer.main.get_command(app).commands["eval"].commands["run"]
    assert named("option") <= {name for option in run.params for name in option.opts}
    assert (named("key"), named("leniency")) == (set(Case.model_fields), set(get_args(Leniency)))


def test_each_sample_of_a_stated_result_is_found():
    results = {"What were sales in 2025?": 7654321, "How many loyal customers are there?": 42}
    leakage = LeakageCheck(
        [], [(Case(question=asked), ResultRows([(cell(value),)])) for asked, value in results.items()]
    )
    samples = [quoted(sample)[0] for _, sample in rows(EVALUATION, "a line states a result if it has")]
    assert list(filter(leakage.stated_in, samples)) == samples


def test_models_are_compared(shop, model):
    (shop.folder / "evals/labels").rename(shop.folder / "evals/unused")
    (shop.folder / "evals/cases").mkdir()
    (shop.folder / "evals/cases/one.yaml").write_text("- question: How many loyal folk are there?")
    model.will_say(*(sql_plan(f"SELECT COUNT(*) AS n FROM products WHERE id > {n}", say="{n}") for n in (1, 1, 2)))
    ran = shell(blocks(EVALUATION, "sh")[1], shop.folder, TIEOUT_BASE_URL=model.url)
    assert "The models disagree" in ran.stdout, ran.stderr


@pytest.mark.parametrize("line", blocks(EVALUATION, "sh")[2].splitlines())
def test_a_benchmark_is_run(line, model, servers, tmp_path):
    case = json.loads(blocks(EVALUATION, "json")[0]) | {"question_zh": "有几条船？"}
    (databases := (file := tmp_path / shlex.split(line)[3]).parent / "databases").mkdir(parents=True)
    if "--database" in line:
        case["dialect"] = (server := servers.create("postgres")).engine
        line = re.sub(r"postgresql://[^']+", server.url.replace(server.name, f"{server.name}_{{db}}"), line)
    (databases / f"port.{case['dialect']}.sql").write_text("CREATE TABLE boat (id INT); INSERT INTO boat VALUES (7);")
    file.write_text(json.dumps(case))
    model.will_say(sql_plan("SELECT COUNT(*) AS n FROM boat", say="{n}"))
    ran = shell(line, tmp_path, **using(model))
    assert "100.0% (1 of 1" in ran.stdout, ran.stderr


def test_the_sample_evidence_and_repositories_are_read(tmp_path):
    (tmp_path / "shop/orders").mkdir(parents=True)
    (source := tmp_path / "shop/orders/status.py").write_text("\n" * 13 + "PAID = 3\n")
    (folder := tmp_path / "project").mkdir()
    (folder / ".env").write_text("SOURCEBOT_API_KEY=key")
    (folder / "tieout.yaml").write_text("".join(["database: sqlite:///x\n", *blocks(EVIDENCE, "yaml")]))
    assert list(stale_evidence(load_project(folder))) == []
    source.write_text("PAID = 4\n")
    assert [error.code for error in stale_evidence(load_project(folder))] == ["stale_evidence"]


def test_each_way_to_learn(shop):
    find_program("git", [], "Install git.")
    asking, joins, piped = blocks(EVIDENCE, "sh")[0].splitlines()
    shutil.copytree(Path(__file__).parents[1] / "evidence/reports", shop.folder / "reports")
    (shop.folder / "tieout.yaml").write_text(bare := f"database: sqlite:///{DATABASE}\n")
    assert "+metrics:" in shell(asking, shop.folder).stdout
    assert (shop.folder / "tieout.yaml").read_text() == bare
    assert shell(joins, shop.folder).returncode == 0
    assert load_project(shop.folder).metrics == {}
    ran = shell(f"{piped}\n{quoted(piped)[0]}", shop.folder)
    assert load_project(shop.folder).metrics, ran.stderr


def test_the_question_that_only_the_code_can_settle(shop, model):
    query = {"metrics": ["gmv"], "filters": [{"column": "orders.tender", "values": [4]}]}
    model.will_say(
        {"look": [{"tool": "search_code", "arguments": {"pattern": "tender|instalment"}}]},
        {"steps": [{"query": query}], "cite": {"app/checkout/payments.py:12": "INSTALMENTS = 4"}},
    )
    assert "app/checkout/payments.py:12" in shell(blocks(EVIDENCE, "sh")[1], shop.folder, **using(model)).stdout


def test_the_sample_skill_is_sound(shop):
    (shop.folder / "skills/sale-review/SKILL.md").write_text(blocks(EVIDENCE, "markdown")[0])
    assert read_skills(load_project(shop.folder))["sale-review"].body.startswith("Compare with")


def test_each_way_to_confirm(shop):
    service = shop.service()
    trace_id = service.ask("sales by region", service.project.operator()).trace_id
    commands = re.findall(r"`(tieout confirm [^`]+)`", text_of(EVIDENCE))
    assert shell("\n".join(commands).replace("TRACE_ID", trace_id), shop.folder).returncode == 0
    project = load_project(shop.folder)
    assert (project.metrics["refund_rate"].source, len(project.examples)) == ("product_confirmed", 1)
