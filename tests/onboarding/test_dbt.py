"""`tieout import dbt`, on what `dbt build` wrote for one small shop in the older and the current YAML spec.

The manifests in dbt/ are cut down to the keys that are read. metricflow_rows.json holds MetricFlow 0.214's own rows.
"""

import json
import shutil
from pathlib import Path

import duckdb
import pytest

from tests.support.shop import run_tieout
from tieout.app import Service
from tieout.app.definitions.check import check_project
from tieout.errors import Refusal, SetupError
from tieout.onboarding.dbt import import_dbt
from tieout.project import load_project

FIXTURES = Path(__file__).with_name("dbt")
METRICFLOW = json.loads((FIXTURES / "metricflow_rows.json").read_text())
MODELS = """
CREATE VIEW customers AS SELECT id AS customer_id, name, country FROM raw_customers;
CREATE VIEW orders AS SELECT id AS order_id, customer_id, referrer_id, ordered_at, status, cents FROM raw_orders;
CREATE VIEW visits AS SELECT id AS visit_id, customer_id, visited_on FROM raw_visits;
CREATE TABLE time_spine (date_day DATE);
"""
QUARTER = {"start": "2024-01-01", "end": "2024-03-31"}


class Shop:
    def __init__(self, folder, spec="current", yaml=""):
        self.folder, self.file = folder, folder / "tieout.yaml"
        self.target = shutil.copytree(FIXTURES / spec, folder / "target")
        self.file.write_text(f"database: duckdb:///shop.duckdb\n{yaml}")
        seeds = (f"CREATE TABLE {file.stem} AS FROM '{file}';" for file in FIXTURES.glob("*.csv"))
        self.run("".join(seeds) + MODELS)

    def run(self, sql):
        with duckdb.connect(self.folder / "shop.duckdb") as database:
            return database.execute(sql).fetchall()

    def imported(self):
        done = import_dbt(self.target, self.folder)
        done.save()
        return {item.what: item.why for item in done.left_out}

    def edit(self, file, old, new):
        path = self.folder / file
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))

    def add_metric(self, **metric):
        manifest = json.loads((file := self.target / "semantic_manifest.json").read_text())
        file.write_text(json.dumps(manifest | {"metrics": [*manifest["metrics"], {"name": "new", **metric}]}))

    def rows(self, *queries):
        with Service.open(self.folder) as service:
            return [service.call("query_metrics", query, service.project.operator())["rows"] for query in queries]


@pytest.fixture
def shop(tmp_path):
    return Shop(tmp_path)


def simple(template=None, **aggregation):
    params = {"semantic_model": "orders", "agg": "sum", "expr": "cents"} | aggregation
    where = {"filter": {"where_filters": [{"where_sql_template": template}]}} if template else {}
    return {"type": "simple", "type_params": {"metric_aggregation_params": params}, **where}


def derived(expr, *metrics):
    return {"type": "derived", "type_params": {"expr": expr, "metrics": list(metrics)}}


@pytest.mark.parametrize("spec", ["older", "current"])
def test_every_metric_gives_metricflows_rows(tmp_path, spec):
    shop = Shop(tmp_path, spec)
    assert shop.imported() == {}
    assert check_project(tmp_path).errors == ()
    metrics = load_project(tmp_path).metrics
    cases = {case: words for case in METRICFLOW if (words := case.split())[0] in metrics}
    assert len(cases) >= 25
    queries = (
        {"metrics": [name], "period": QUARTER, "grain": grain, "group_by": ["customers.country"] * bool(rest)}
        for name, _, grain, *rest in cases.values()
    )
    for case, rows in zip(cases, shop.rows(*queries), strict=True):
        got = {tuple(keys): float(value) for *keys, value in rows if value and float(value)}
        assert got == pytest.approx({tuple(keys): value for *keys, value in METRICFLOW[case]}, abs=1e-6), case


def test_descriptions_keys_and_relationships_come_too(shop):
    shop.imported()
    project = load_project(shop.folder)
    customers = project.tables["customers"]
    assert (customers.description, customers.primary_key) == ("One row for each customer.", ("customer_id",))
    assert customers.columns["country"].description == "Where they are billed, as ${COUNTRY} codes."
    roles = {join.on: join.role and join.role.name for join in project.joins}
    assert roles["orders.customer_id = customers.customer_id"] is None
    assert roles["orders.referrer_id = customers.customer_id"] == "referrer"


def test_a_key_that_the_data_repeats_is_left_out_with_all_that_rests_on_it(shop):
    shop.run("INSERT INTO raw_customers SELECT * FROM raw_customers LIMIT 1")
    left_out = shop.imported()
    assert "share their customer_id" in left_out["join from orders to customers on customer"]
    assert "customer__country" in left_out["metric us_revenue"]


def test_marts_take_the_rule_of_the_table_that_they_read(tmp_path):
    shop = Shop(tmp_path, yaml="rules: {real: {table: raw_customers, where: is_test = 0, cascade: true}}\n")
    assert shop.imported() == {}
    [(real,)] = shop.run("SELECT COUNT(*) FROM orders WHERE customer_id % 7 > 0 AND referrer_id % 7 > 0")
    assert shop.rows({"metrics": ["order_count"]}) == [[[real]]]
    assert real < 120


def test_a_list_of_tables_gains_only_the_semantic_models_and_their_personal_columns_are_masked(tmp_path):
    shop = Shop(tmp_path, yaml="tables: {time_spine: {}}\n")
    shop.run("CREATE OR REPLACE VIEW customers AS SELECT id AS customer_id, * FROM raw_customers")
    assert "model raw_orders" in shop.imported()
    assert load_project(tmp_path).tables.keys() == {"time_spine", "customers", "orders", "visits"}
    with Service.open(tmp_path) as service:
        assert service.workspaces.current().catalog.column("customers.email").spec.mask


def test_running_it_again_updates_what_it_wrote_and_keeps_the_rest(shop):
    shop.imported()
    before = shop.file.read_text()
    shop.imported()
    assert shop.file.read_text() == before

    shop.edit(
        "tieout.yaml", "  revenue:\n", "  # ours\n  mine: {formula: revenue * 2}\n  revenue:\n    synonyms: [收入]\n"
    )
    shop.edit("tieout.yaml", "COUNT(DISTINCT orders.customer_id)", "COUNT(DISTINCT orders.referrer_id)")
    shop.edit("tieout.yaml", "One row for each customer.", "Who buys.")
    shop.run("CREATE OR REPLACE VIEW orders AS SELECT id AS order_id, * RENAME (cents AS pence) FROM raw_orders")
    shop.edit("target/semantic_manifest.json", '"cents', '"pence')
    shop.edit("target/semantic_manifest.json", '"name": "aov"', '"name": "basket"')
    done = import_dbt(shop.target, shop.folder)
    done.save()

    project = load_project(shop.folder)
    assert (project.metrics["revenue"].sql, project.metrics["revenue"].synonyms) == (
        "SUM(orders.pence / 100)",
        ("收入",),
    )
    assert {"aov", "basket", "mine"} & project.metrics.keys() == {"basket", "mine"}
    assert (done.kept, project.metrics["buyers"].sql) == (
        ["buyers", "weekly_buyers"],
        "COUNT(DISTINCT orders.referrer_id)",
    )
    assert project.tables["customers"].description == "Who buys."
    assert "  # ours\n" in shop.file.read_text()


def test_nothing_changes_if_dbt_breaks_an_entry_of_the_projects_own(shop):
    shop.imported()
    shop.edit("tieout.yaml", "  revenue:\n", "  mine: {formula: aov * 2}\n  revenue:\n")
    shop.edit("target/semantic_manifest.json", '"name": "aov"', '"name": "basket"')
    with pytest.raises(SetupError, match=r"Nothing was imported.*metrics\.mine"):
        shop.imported()


def test_a_metric_that_the_project_defines_another_way_stays(tmp_path):
    shop = Shop(tmp_path, yaml="metrics:\n  revenue: {sql: SUM(orders.cents)}\n")
    left_out = shop.imported()
    assert "another way" in left_out["metric revenue"]
    assert "uses revenue" in left_out["metric aov"]
    assert load_project(tmp_path).metrics["revenue"].sql == "SUM(orders.cents)"


@pytest.mark.parametrize(
    ("metric", "written"),
    [
        (simple("{{ Entity('customer') }} > 3"), "orders.customer_id > 3"),
        (
            simple("{{Dimension('country', entity_path=['customer'])}} = 'a' OR 1 = 2"),
            "customers.country = 'a' OR 1 = 2",
        ),
        (
            simple("{{ Dimension('metric_time').grain('month') }} > '2024-01-01'"),
            "orders.ordered_at__month > '2024-01-01'",
        ),
        (
            simple("{{ Metric('visit_count', group_by=['customer']) }} > 3"),
            "(SELECT SUM(CASE WHEN (counted.visit_id) IS NOT NULL THEN 1 ELSE 0 END) FROM visits AS counted "
            "WHERE counted.customer_id = orders.customer_id) > 3",
        ),
        (derived("n - 1", {"name": "order_count", "alias": "n"}), "CASE WHEN order_count > 0 THEN order_count - 1 END"),
        (derived("COALESCE(revenue, 0) * 2", {"name": "revenue"}), "COALESCE(revenue, 0) * 2"),
    ],
)
def test_how_filters_and_formulas_are_written(shop, metric, written):
    shop.add_metric(**metric)
    assert shop.imported() == {}
    spec = load_project(shop.folder).metrics["new"]
    assert (spec.where or spec.formula) == written


@pytest.mark.parametrize(
    ("metric", "reason"),
    [
        (simple(expr="pennies"), "no column pennies"),
        (simple(expr="getenv(status)"), "getenv"),
        (simple(agg="percentile", agg_params={"use_approximate_percentile": True}), "approximate"),
        (simple(non_additive_dimension={"name": "paid_at"}), "picks its rows by paid_at"),
        (simple("{{ var('country') }} = 1"), "cannot read `var('country')`"),
        (simple("{% if true %} 1 = 1 {% endif %}"), "Jinja statement"),
        (derived("COALESCE(revenue, 0) + 1", {"name": "revenue"}), "where there are no rows"),
        (derived("new + 1", {"name": "new"}), "nested more than"),
        (derived("weekly_buyers", {"name": "weekly_buyers", "offset_to_grain": "month"}), "offsets a cumulative"),
        (derived("revenue", {"name": "revenue", "offset_window": {"count": 1, "granularity": "hour"}}), "by hour"),
    ],
)
def test_what_cannot_be_carried_over_exactly_is_left_out_by_name(shop, metric, reason):
    shop.add_metric(**metric)
    assert reason.lower() in shop.imported()["metric new"].lower()
    assert "new" not in load_project(shop.folder).metrics


def test_a_month_offset_is_refused_by_week(shop):
    shop.imported()
    with pytest.raises(Refusal, match="day or month"):
        shop.rows({"metrics": ["revenue_growth"], "period": QUARTER, "grain": "week"})


@pytest.mark.parametrize(
    ("text", "message"), [("{", "cannot be read"), ("[]", "cannot be read"), ("{}", "no dbt manifest")]
)
def test_what_is_no_manifest_is_refused(shop, text, message):
    (file := shop.folder / "other.json").write_text(text)
    with pytest.raises(Refusal, match=message):
        import_dbt(file, shop.folder)


def test_the_command_writes_unless_it_is_a_dry_run(shop):
    before = shop.file.read_text()
    assert "+  revenue:" in run_tieout("import", "dbt", "target", "--dry-run", cwd=shop.folder).stdout
    assert shop.file.read_text() == before
    assert json.loads(run_tieout("import", "dbt", "target", "--json", cwd=shop.folder).stdout)["imported"]["joins"] == 4
    assert "revenue" in load_project(shop.folder).metrics
