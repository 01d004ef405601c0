"""Import from Apache Ossie, and export to it."""

import json
from pathlib import Path

import pytest

from tieout.errors import SetupError
from tieout.onboarding.ossie import export_ossie, import_ossie
from tieout.onboarding.trial import Trial
from tieout.project import load_project
from tieout.project.document import read_document

MODEL = Path(__file__).parent / "shop.ossie.yaml"
NOT_PORTABLE = {"inventory", "retention"}
BARE = "database: sqlite:///demo-shop.sqlite\n"


def imported(shop, file, project=BARE):
    if project:
        (shop.folder / "tieout.yaml").write_text(project)
    service = shop.service()
    trial = Trial(service.workspaces.current(), service.project.operator())
    import_ossie(file, trial)
    trial.revision().save()
    return load_project(shop.folder), {item.what: item.why for item in trial.left_out}


def exported(shop):
    service = shop.service()
    return export_ossie(service.workspaces.current(), service.project.operator())


def value_of(shop, metric):
    service = shop.service()
    return float(service.call("query_metrics", {"metrics": [metric]}, service.project.operator())["rows"][0][0])


@pytest.mark.parametrize("listed", [False, True])
def test_either_root_shape_imports_and_the_rest_is_listed(shop, tmp_path, listed):
    model, file = read_document(MODEL), tmp_path / "model.json"
    file.write_text(json.dumps({"version": model.pop("version"), "semantic_model": [model]} if listed else model))
    project, left_out = imported(shop, file)
    assert set(project.tables) == {"orders", "customers", "regions", "products", "order_lines", "stock", "targets"}
    orders = project.tables["orders"]
    assert (orders.synonyms, orders.time, orders.columns["amount"].synonyms) == (
        ("purchases",),
        "placed_at",
        ("total",),
    )
    assert [join.on for join in project.joins] == ["customers.city = regions.name"]
    assert ([note.text for note in project.notes], project.roles) == (["Amounts are in yuan."], {})
    assert set(left_out) == {
        *("dataset recent", "dataset returns", "field purchases.taxed", "relationship loose", "metric cube"),
        *("metric sly", "DBT extension of outdoor", "sample questions of buyers"),
    }
    [expected] = shop.sql("SELECT 2 * AVG(amount), SUM((IIF(tender = 2, 0, amount) + 1) * 2) FROM orders")
    assert (value_of(shop, "twice"), value_of(shop, "tax")) == pytest.approx(expected)
    assert imported(shop, file, None)[0].model_dump() == project.model_dump()


def test_expressions_in_ossie_s_own_dialect(shop, tmp_path):
    tagged = {"dialect": "OSSIE_SQL_2026", "expression": "SUM(IFF(o.tender = 2, 0, ZEROIFNULL(o.amount)))"}
    metrics = [
        {"name": "cash", "expression": {"dialects": [tagged]}},
        {"name": "cards", "expression": {"sql": "COUNT(o.id) FILTER (WHERE o.tender = 2)"}},
    ]
    model = {"name": "m", "datasets": [{"name": "o", "source": "orders"}], "metrics": metrics}
    (file := tmp_path / "m.json").write_text(json.dumps(model))
    assert imported(shop, file)[1] == {}
    [expected] = shop.sql("SELECT SUM(IIF(tender = 2, 0, amount)), SUM(tender = 2) FROM orders")
    assert (value_of(shop, "cash"), value_of(shop, "cards")) == pytest.approx(expected)


def test_an_import_opens_nothing_that_the_project_keeps_back(shop):
    kept = (
        BARE + "tables: {orders: {columns: {amount: {hidden: true}}}}\n"
        "metrics: {purchase_count: {sql: COUNT(orders.tender)}}\n"
    )
    project, left_out = imported(shop, MODEL, kept)
    assert (list(project.tables), list(project.metrics)) == (["orders"], ["purchase_count"])
    assert project.tables["orders"].columns["amount"].hidden
    assert "another way" in left_out["metric purchase_count"]


def test_a_key_that_the_rows_belie_carries_no_join(shop, tmp_path):
    datasets = [{"name": "r", "source": "regions"}, {"name": "c", "source": "customers", "primary_key": ["city"]}]
    link = {"name": "lives", "from": "r", "to": "c", "from_columns": ["name"], "to_columns": ["city"]}
    (file := tmp_path / "m.json").write_text(json.dumps({"name": "m", "datasets": datasets, "relationships": [link]}))
    project, left_out = imported(shop, file)
    assert (project.joins, list(left_out)) == ((), ["relationship lives"])


def test_a_round_trip_keeps_the_definitions(shop, tmp_path):
    before, export = load_project(shop.folder), exported(shop)
    (file := tmp_path / "model.yaml").write_text(export.text(as_json=False))
    assert "password_hash" not in file.read_text()
    after, left_out = imported(shop, file)
    assert left_out == {}
    kept = {"metrics", "segments", "periods", "default_metric"}
    lost = {"metrics": {**dict.fromkeys(NOT_PORTABLE, True), "gmv": {"target"}, "gmv_target": {"finest_grain"}}}
    assert after.model_dump(include=kept, exclude=lost) == before.model_dump(include=kept, exclude=lost)
    for name in before.tables.keys() - {"customers"}:
        assert after.tables[name] == before.tables[name]


def test_the_portable_expressions_alone_give_the_same_figures(shop, tmp_path):
    shop.edit("where: is_test = 0", "where: 1 = 1")
    shop.edit("COUNT(orders.id)", "COUNT(*)")
    expected = {name: value_of(shop, name) for name in load_project(shop.folder).metrics.keys() - NOT_PORTABLE}
    document = exported(shop).document
    for metric in document["semantic_model"][0]["metrics"]:
        metric["expression"]["dialects"][0]["expression"] += " + 1"
    (file := tmp_path / "model.json").write_text(json.dumps(document))
    imported(shop, file)
    assert {name: value_of(shop, name) - 1 for name in expected} == pytest.approx(expected)


def test_the_command_warns_of_each_protection(shop):
    shop.edit("  products:\n", "  products:\n    approval: true\n")
    done = shop.run("export", "ossie", "--json")
    assert json.loads(done.stdout)["version"] == "0.1.1"
    warning = done.stderr.partition("WARNING")[2]
    assert "approval on products" in warning
    for lost in ("rule no_test_accounts", "role east_sales", "mask on customers.phone", "customers.password_hash"):
        assert lost in warning


@pytest.mark.parametrize("text", ["", "[]", "name: x", "semantic_model: [{name: x, datasets: [{name: y}]}]", "a: ["])
def test_what_is_no_model_gets_its_place_named(shop, tmp_path, text):
    (file := tmp_path / "model.yaml").write_text(text)
    with pytest.raises(SetupError, match=r"model\.yaml:"):
        imported(shop, file)


def test_a_date_dimension_dates_the_metrics_that_it_can(shop, tmp_path):
    def written(sql):
        return {"expression": {"dialects": [{"dialect": "ANSI_SQL", "expression": sql}]}}

    shop.sql("CREATE TABLE days (id INTEGER PRIMARY KEY, day DATE, month TEXT, year INTEGER)")
    shop.sql("CREATE TABLE visits (day_id INTEGER, product_id INTEGER REFERENCES products (id), people INTEGER)")
    fields = [{"name": name, "dimension": {"is_time": True}, **written(name)} for name in ("day", "month", "year")]
    model = {
        "name": "visits",
        "datasets": [{"name": "days", "source": "days", "fields": fields}]
        + [{"name": name, "source": name} for name in ("visits", "products")],
        "relationships": [
            {"name": "r", "from": "visits", "to": "days", "from_columns": ["day_id"], "to_columns": ["id"]}
        ],
        "metrics": [
            {"name": "people", **written("SUM(visits.people)")},
            {"name": "mixed", **written("SUM(visits.people) / SUM(products.price)")},
        ],
    }
    (file := tmp_path / "model.json").write_text(json.dumps(model))
    project, _ = imported(shop, file)
    assert {name: metric.time for name, metric in project.metrics.items()} == {"people": "days.day", "mixed": None}
