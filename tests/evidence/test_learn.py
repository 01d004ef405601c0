"""`learn`, on the demo's data with no foreign keys and no definitions."""

import json
import re
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tieout.engines.syntax.sqlite import SQLiteSyntax
from tieout.onboarding.learn import learn
from tieout.onboarding.learn.templates import PARAMETER, split
from tieout.onboarding.trial import Trial
from tieout.project import load_project
from tieout.retrieval.evidence import stale_evidence


@pytest.fixture
def bare(shop):
    shop.sql("ALTER TABLE order_lines RENAME TO old_lines")
    shop.sql("ALTER TABLE orders RENAME TO old_orders")
    for table in ("orders", "order_lines"):
        old = "old_" + table.split("_")[-1]
        columns = [
            f"{name} {kind}{' PRIMARY KEY' * key}" for _, name, kind, *_, key in shop.sql(f"PRAGMA table_info({old})")
        ]
        shop.sql(f"CREATE TABLE {table} ({', '.join(columns)})")
        shop.sql(f"INSERT INTO {table} SELECT * FROM {old}")
        shop.sql(f"DROP TABLE {old}")
    tables = "{regions: , products: , orders: , order_lines: , customers: {columns: {phone: {mask: full}}}}"
    (shop.folder / "tieout.yaml").write_text(f"database: sqlite:///demo-shop.sqlite  # ours\ntables: {tables}\n")
    shutil.copytree(Path(__file__).parent / "reports", shop.folder / "reports")
    return shop


def learnt(shop, sql=None):
    if sql:
        (shop.folder / "one.sql").write_text(sql)
    service = shop.service()
    trial = Trial(service.workspaces.current(), service.project.operator())
    conflicts = learn([shop.folder / ("one.sql" if sql else "reports")], trial)
    trial.revision().save()
    return load_project(shop.folder), {item.what: item.why for item in trial.left_out}, conflicts


def test_reports_give_joins_rules_metrics_and_examples(bare):
    project, left_out, conflicts = learnt(bare)
    assert {join.on: next(iter(join.evidence)) for join in project.joins} == {
        "orders.region_id = regions.id": "reports/finance.sql:5",
        "orders.customer_id = customers.id": "reports/finance.sql:6",
        "order_lines.order_id = orders.id": "reports/models/sales.sql:14",
        "order_lines.product_id = products.id": "reports/models/sales.sql:15",
    }
    assert [(rule.table, rule.where) for rule in project.rules.values()] == [("customers", "is_test = 0")]
    assert [(each.table, each.where) for each in project.segments.values()] == [("orders", "status = 'paid'")]
    paid = "orders.status = 'paid' AND customers.is_test = 0"
    assert {name: (metric.sql, metric.where) for name, metric in project.metrics.items()} == {
        "paid_sales": ("SUM(orders.amount)", paid),
        "paid_orders": ("COUNT(orders.id)", paid),
        "pieces": ("SUM(order_lines.quantity)", "orders.status <> 'cancelled'"),
    }
    assert [example.question for example in project.examples] == [
        "Paid sales by region",
        "Those who share a city and a level",
    ]
    assert {spec.source for _, spec in project.attested()} == {"bi_sql"}

    [conflict] = conflicts
    assert conflict.name == "net_sales"
    assert [way.places for way in conflict.variants] == [("reports/finance.sql:11",), ("reports/models/sales.sql:10",)]
    assert "reports/finance.sql:19" in left_out
    assert "masked" in left_out["example reports/finance.sql:22"]
    assert "repeats" in left_out["metric inflated (reports/models/sales.sql:12)"]
    assert any("Neither side" in why for why in left_out.values())

    [(expected,)] = bare.sql(
        "SELECT SUM(amount) FROM orders JOIN customers c ON c.id = customer_id WHERE status = 'paid' AND NOT is_test"
    )
    service = bare.service()
    report = service.ask("paid sales", service.project.operator()).report
    assert (float(report.rows[0]["paid_sales"]), report.confidence.source) == (pytest.approx(expected), "bi_sql")


def test_learning_again_adds_nothing_and_a_changed_report_is_noticed(bare):
    project, *_ = learnt(bare)
    written = (bare.folder / "tieout.yaml").read_text()
    learnt(bare)
    assert (bare.folder / "tieout.yaml").read_text() == written
    assert list(stale_evidence(project)) == []
    file = bare.folder / "reports/models/sales.sql"
    file.write_text(file.read_text().replace("sum(l.quantity)", "sum(l.amount)"))
    [stale] = stale_evidence(project)
    assert "tieout.yaml:" in stale.message
    assert "metrics.pieces" in stale.message


@pytest.mark.parametrize(
    ("sql", "on"),
    [
        ("SELECT 1 FROM regions WHERE id IN (SELECT region_id FROM orders)", "orders.region_id = regions.id"),
        (
            "SELECT 1 FROM regions r WHERE EXISTS (SELECT 1 FROM orders WHERE region_id = r.id)",
            "orders.region_id = regions.id",
        ),
        (
            "SELECT 1 FROM (SELECT id AS region_id FROM regions) r JOIN orders USING (region_id)",
            "orders.region_id = regions.id",
        ),
        (
            "CREATE VIEW v AS SELECT 1 FROM orders o JOIN customers c ON c.id = o.customer_id AND c.level = o.status",
            "orders.customer_id = customers.id",
        ),
        ("SELECT 1 FROM regions r JOIN customers c ON r.name = c.city", "customers.city = regions.name"),
    ],
)
def test_the_ways_of_writing_a_join(bare, sql, on):
    assert [join.on for join in learnt(bare, sql)[0].joins] == [on]


@pytest.mark.parametrize(
    ("condition", "kept"),
    [
        ("placed_at < '9999-12-31'", True),
        ("placed_at < CURRENT_TIMESTAMP", True),
        ("placed_at BETWEEN '2025-01-01' AND '2025-02-01'", False),
        ("DATE(placed_at) = DATE('now')", False),
        ("placed_at > DATE('now', '-7 days')", False),
        ("placed_at > %(since)s", False),
    ],
)
def test_a_period_is_left_to_the_question_and_a_state_is_kept(bare, condition, kept):
    metric = learnt(bare, f"SELECT SUM(amount) AS takings FROM orders WHERE {condition}")[0].metrics["takings"]
    assert (metric.where, metric.time) == ((f"orders.{condition}", None) if kept else (None, "orders.placed_at"))


def test_what_the_project_defines_is_neither_repeated_nor_replaced(shop):
    before = load_project(shop.folder)
    project, _, conflicts = learnt(
        shop,
        """SELECT SUM(o.amount) AS revenue, COUNT(*) AS buyers FROM orders o JOIN customers c ON c.id = o.customer_id
           WHERE c.is_test = 0 AND o.status = 'paid' AND o.placed_at > '2025-01-01';
           SELECT 1 FROM orders WHERE status = 'paid'""",
    )
    assert (project.metrics, project.rules, project.joins) == (before.metrics, before.rules, ())
    assert [(each.name, each.variants[-1].places) for each in conflicts] == [
        ("buyers", ("tieout.yaml: metrics.buyers",))
    ]


def test_the_command_changes_nothing_until_the_diff_is_accepted(bare):
    file = bare.folder / "tieout.yaml"
    before = file.read_text()
    shown = bare.run("learn", "reports")
    assert (shown.returncode, file.read_text()) == (0, before)
    assert "+  - on: orders.region_id = regions.id" in shown.stdout
    assert "net_sales is defined in 2 ways" in shown.stderr
    applied = json.loads(bare.run("learn", "reports", "--only", "joins", "--yes", "--json").stdout)
    assert len(applied["proposed"]) == len(load_project(bare.folder).joins) == 4
    assert file.read_text().startswith(before)


FRAGMENTS = [
    "SELECT 1",
    ";",
    "\n",
    "'",
    '"',
    "--",
    "/*",
    "*/",
    "{{",
    "}}",
    "{% if x %}",
    "{% endif %}",
    ":a",
    "[[",
    "$$",
]


@given(st.lists(st.sampled_from(FRAGMENTS), max_size=25))
def test_splitting_keeps_every_line_in_its_place(fragments):
    text = " ".join(fragments)
    for piece in split(text, SQLiteSyntax()):
        for number, line in enumerate(piece.sql.split("\n"), piece.line):
            if "SELECT" in line and PARAMETER not in piece.sql:
                assert "SELECT" in text.split("\n")[number - 1]


def test_a_report_backs_a_metric_that_the_project_has_under_another_name(bare):
    with (bare.folder / "tieout.yaml").open("a") as file:
        file.write("metrics:\n  order_amount: {sql: SUM(orders.amount)}\n")
    for _ in range(2):
        project, left_out, _ = learnt(
            bare, "SELECT SUM(amount) revenue, SUM(amount) q1_sales FROM orders WHERE placed_at < '2025-04-01'"
        )
        [metric] = project.metrics.values()
        assert (metric.synonyms, metric.source, list(metric.evidence)) == (("revenue",), "bi_sql", ["one.sql:1"])
        assert "period" in left_out["metric q1_sales (one.sql:1)"]


def test_secrets_and_personal_values_stay_in_the_reports(bare):
    report = "-- Asked by bob@example.com\nSELECT COUNT(*) others FROM customers WHERE name <> 'ann@example.com';\n"
    project, _, _ = learnt(bare, f"{report * 2}SELECT SUM(amount) revenue FROM orders; -- password=hunter2")
    assert (list(project.metrics), list(stale_evidence(project))) == (["revenue"], [])
    assert not re.search("example.com|hunter2", (bare.folder / "tieout.yaml").read_text())
