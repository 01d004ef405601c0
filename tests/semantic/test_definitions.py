import json
from statistics import median

import pytest

from tests.semantic import bookshop
from tieout.errors import Refusal, SetupError

# As people write them, with independent SQL.
WRITTEN = {
    "bare": ({"sql": "sum(Copies)"}, "SELECT SUM(copies) FROM sale_lines"),
    "starred": ({"sql": "COUNT(sale_lines.*)"}, "SELECT 400"),
    "timed": ({"sql": "COUNT(*)", "time": "sales.sold_at"}, "SELECT 240"),
    "两表": (
        {"sql": "SUM(books.price * sale_lines.copies)"},
        "SELECT SUM(price * copies) FROM sale_lines l JOIN books b ON b.id = l.book_id",
    ),
    "PerLine": ({"sql": "SUM(copies) / COUNT(*)"}, "SELECT AVG(copies) FROM sale_lines"),
    "halves": ({"sql": "SUM(copies / 2)"}, "SELECT SUM(copies) / 2.0 FROM sale_lines"),
    "per_sale": ({"sql": "SUM(sale_lines.copies) / COUNT(sales.id)"}, "SELECT SUM(copies) / 240.0 FROM sale_lines"),
    "cased": (
        {"sql": "100 * SUM(CASE WHEN state = 'void' THEN 1 ELSE 0 END) / COUNT(*)"},
        "SELECT 100 * AVG(state = 'void') FROM sales",
    ),
    "filtered": ({"sql": "COUNT(*) FILTER (WHERE till = 'web')"}, "SELECT SUM(till = 'web') FROM sales"),
    "rounded": ({"sql": "ROUND(COALESCE(SUM(total), 0), 0)"}, "SELECT ROUND(SUM(total)) FROM sales"),
    "either": (
        {"sql": "COUNT(*)", "where": "till = 'web' OR till = 'desk'"},
        "SELECT COUNT(*) FROM sales WHERE till IN ('web', 'desk')",
    ),
    "nested": (
        {
            "sql": "COUNT(sales.id)",
            "where": "EXISTS (SELECT 1 FROM sale_lines l WHERE l.sale_id = sales.id AND copies > 2)",
        },
        "SELECT COUNT(DISTINCT sale_id) FROM sale_lines WHERE copies > 2",
    ),
    "above": (
        {"sql": "COUNT(sales.id)", "where": "total > (SELECT AVG(total) FROM sales)"},
        "SELECT COUNT(*) FROM sales WHERE total > (SELECT AVG(total) FROM sales)",
    ),
    "readers": (
        {"sql": "COUNT(DISTINCT sales.member_id)", "where": "sale_lines.book_id = 2"},
        "SELECT COUNT(DISTINCT member_id) FROM sales s JOIN sale_lines l ON l.sale_id = s.id WHERE book_id = 2",
    ),
    "mixed": ({"formula": "2 * (bare - starred) / 两表 - -1"}, None),
    "never": ({"formula": "bare / (starred - starred)"}, "SELECT NULL"),
}


def with_metrics(**metrics):
    lines = "".join(f"  {name}: {json.dumps(spec, ensure_ascii=False)}\n" for name, spec in metrics.items())
    return bookshop.YAML.replace("metrics:\n", f"metrics:\n{lines}")


def test_definitions_as_people_write_them(books, books_file, open_shop):
    wanted = {name: books_file.run(sql)[0][0] for name, (_, sql) in WRITTEN.items() if sql}
    wanted["mixed"] = 2 * (wanted["bare"] - 400) / wanted["两表"] + 1
    shop = open_shop(with_metrics(**{name: spec for name, (spec, _) in WRITTEN.items()}), books.database)
    shop.metrics.validate()
    assert {name: shop.rows(name)[0][0] for name in wanted} == pytest.approx(wanted)
    assert shop.rows(" ".join(wanted)) == [pytest.approx(list(wanted.values()))]


@pytest.mark.parametrize(
    ("spec", "says"),
    [
        ({"sql": "SUM(sales.totl)"}, r"faulty\.sql: .*Did you mean total"),
        ({"sql": "SUM(totl)"}, "Did you mean total"),
        ({"sql": "SUM(sale.total)"}, "Did you mean sales"),
        ({"sql": "SUM(total)", "where": "sales.stat = 'done'"}, r"faulty\.where: .*Did you mean state"),
        ({"sql": "COUNT(id)"}, "More than one table"),
        ({"sql": "COUNT(*)"}, "which table"),
        ({"sql": "sales.total"}, "outside any aggregate"),
        ({"sql": "SUM(total"}, r"faulty\.sql"),
        ({"sql": "SELECT SUM(total) FROM sales"}, "not an expression"),
        ({"sql": "SUM(total) OVER ()"}, "window"),
        ({"sql": "MAX(members.pin)"}, "no column pin"),
        ({"sql": "SUM(total)", "where": "SUM(total) > 1"}, "no aggregate"),
        ({"sql": "SUM(total)", "where": "books.genre = 'crime'"}, "many rows of books"),
        ({"sql": "SUM(sales.total * books.price)"}, "No many-to-one joins"),
        ({"sql": "SUM(total)", "time": "sales.id"}, "no dates or times"),
        ({"sql": "SUM(total)", "via": "sales.till"}, "No join starts"),
        ({"formula": "takings / receits"}, "Did you mean receipts"),
        ({"formula": "SUM(takings)"}, "no aggregate"),
        ({"formula": " + ".join(["takings"] * 2000)}, "more than 100 operations"),
        ({"formula": "1 + 1"}, "names no metric"),
        ({"formula": "takings + faulty"}, "faulty -> faulty"),
    ],
)
def test_a_faulty_definition_is_a_mistake_at_its_line(open_shop, spec, says):
    yaml = with_metrics(faulty=spec)
    shop, line = open_shop(yaml), yaml[: yaml.index("faulty")].count("\n") + 2
    assert shop.rows("titles") == [[6]]
    for use in (shop.metrics.validate, lambda: shop.ask("faulty"), lambda: shop.sql("SELECT MEASURE(faulty)")):
        with pytest.raises(SetupError, match=rf"tieout\.yaml:{line}: metrics\..*{says}"):
            use()


def test_validation_also_finds_what_only_the_gate_can(open_shop):
    masked = with_metrics(mobiles={"sql": "COUNT(*)", "where": "members.phone LIKE '015%'"})
    with pytest.raises(SetupError, match=r"metrics\.mobiles: .*phone"):
        open_shop(masked).metrics.validate()
    open_shop(masked + "roles: {support: {unmask: [members.phone]}}").metrics.validate()
    with pytest.raises(SetupError, match=r"segments\.odd\.where: .*nope"):
        open_shop(
            bookshop.YAML + "  odd: {table: sales, where: id IN (SELECT nope FROM sale_lines)}"
        ).metrics.validate()


def test_formulas_that_double_at_each_level_are_refused(open_shop):
    levels = {f"level{n}": {"formula": f"level{n - 1} + level{n - 1}"} for n in range(1, 19)}
    with pytest.raises(SetupError, match="Simplify"):
        open_shop(with_metrics(level0={"formula": "receipts"}, **levels)).ask("level18")


def test_a_definition_tells_what_it_can_be_grouped_by(open_shop):
    voided = {"sql": "SUM(CASE WHEN state = 'void' THEN total ELSE 0 END) / 100", "where": "till IN ('web', 'desk')"}
    metrics = open_shop(with_metrics(voided=voided)).metrics
    basket = metrics.definition("Basket")
    assert (basket.name, basket.parts, basket.tables) == ("basket", ("copies", "receipts"), ("sale_lines", "sales"))
    assert (basket.time, basket.cut_by) == ("sales.sold_at", ("sales", "members", "towns"))
    assert metrics.definition("net").pinned == {"sales.state": ("done", "returned")}
    assert metrics.definition("voided").pinned == {"sales.till": ("web", "desk"), "sales.state": ("void",)}
    additive = [
        name for name in ("net", "voided", "receipts", "shoppers", "basket") if metrics.definition(name).additive
    ]
    assert additive == ["net", "voided", "receipts"]


@pytest.mark.parametrize("database", ["postgres", "duckdb"], indirect=True)
def test_schemas_mixed_case_and_chinese_names(open_shop, database):
    database.run('CREATE SCHEMA "Fin"')
    database.run('CREATE TABLE totals (id INTEGER PRIMARY KEY, "名称" TEXT)')
    database.run('CREATE TABLE "Fin"."Totals" ("Owner" INTEGER, "金额" INTEGER, month DATE)')
    database.insert("totals", [(1, "甲")])
    database.insert('"Fin"."Totals"', [(1, 5, "2024-01-02"), (1, 7, "2024-03-02")])
    yaml = 'joins: [Fin.Totals.Owner = totals.id]\nmetrics: {month: {sql: \'SUM("Fin"."Totals".金额)\', time: month}}'
    annotated = open_shop(yaml, database).ask("month", group_by=["totals.名称"], grain="month")
    assert annotated.result.columns == ("month_2", "名称", "month")
    assert annotated.result.rows == [["2024-01", "甲", 5], ["2024-02", "甲", None], ["2024-03", "甲", 7]]


@pytest.mark.parametrize(
    ("books", "sql"),
    [("duckdb", "MEDIAN(total)"), ("postgres", "PERCENTILE_CONT(0.5) WITHIN GROUP (ORDER BY total)")],
    indirect=["books"],
)
def test_an_engines_own_aggregate_keeps_its_condition_beside_others(books, open_shop, sql):
    shop = open_shop(with_metrics(middle={"sql": sql, "where": "state = 'void'"}), books.database)
    wanted = median(float(total) for *_, state, total, _ in bookshop.ROWS["sales"] if state == "void")
    assert shop.rows("middle takings")[0][0] == pytest.approx(wanted, abs=0.01)
    assert float(shop.sql("SELECT MEASURE(middle) FROM sales").result.rows[0][0]) == pytest.approx(wanted, abs=0.01)


@pytest.fixture
def flights(open_shop, servers):
    """A ticket leads to its flyer directly and through a booking, and to an airport in three ways."""
    database = servers.create("sqlite")
    tables = {
        "airports (id INTEGER PRIMARY KEY, city TEXT)": [(1, "Oslo"), (2, "Rome"), (3, "Lima")],
        "flyers (id INTEGER PRIMARY KEY, home REFERENCES airports)": [(1, 3), (2, 1)],
        "flights (id INTEGER PRIMARY KEY, origin REFERENCES airports, target REFERENCES airports)": [(1, 1, 2)],
        "bookings (id INTEGER PRIMARY KEY, payer REFERENCES flyers)": [(1, 2)],
        "tickets (flyer REFERENCES flyers, flight REFERENCES flights, booking REFERENCES bookings)": [(1, 1, 1)],
    }
    for table, rows in tables.items():
        database.run(f"CREATE TABLE {table}")
        database.insert(table.split()[0], rows)
    segment = "segments: {limeno: {table: flyers, where: airports.city = 'Lima'}}"
    return lambda via: open_shop(
        f"metrics: {{seats: {{sql: COUNT(tickets.flyer), via: [{via}]}}}}\n{segment}", database
    )


@pytest.mark.parametrize(
    ("via", "dimension", "value"),
    [
        ("", "flyers.id", 1),
        ("bookings", "flyers.id", 1),
        ("bookings.payer", "flyers.id", 2),
        ("flyers", "airports.city", "Lima"),
        ("flights.target", "airports.city", "Rome"),
        ("bookings.payer, flyers", "airports.city", "Oslo"),
    ],
)
def test_a_direct_join_wins_unless_via_names_another(flights, via, dimension, value):
    assert flights(via).rows("seats", group_by=[dimension]) == [[value, 1]]


def test_two_paths_are_refused_with_both_and_the_fix(flights):
    shop = flights("flights")
    with pytest.raises(Refusal, match=r"(?=.*via: flights\.origin)(?=.*via: flights\.target)") as refusal:
        shop.ask("seats", group_by=["airports.city"])
    assert refusal.value.code == "ambiguous_join"
    assert "airports" not in shop.metrics.definition("seats").cut_by


def test_a_querys_via_wins_over_the_metrics(flights):
    shop = flights("flights.target")
    assert shop.rows("seats", group_by=["airports.city"], via=["flights.origin"]) == [["Oslo", 1]]
    assert shop.rows("seats", filters=[{"column": "airports.city", "values": ["Lima"]}], via=["flyers.home"]) == [[1]]
    with pytest.raises(Refusal, match="No join starts"):
        shop.ask("seats", via=["airports.city"])


def test_a_segment_keeps_its_own_joins(flights):
    assert flights("flights.target").rows("seats", group_by=["airports.city"], segments=["limeno"]) == [["Rome", 1]]


@pytest.mark.parametrize(
    ("sql", "tables"),
    [
        ("SUM(sales.total)", {"sales", "members", "towns"}),
        ("SUM(total)", {"sales", "members", "towns"}),
        ("SUM(books.price * copies)", {"sale_lines", "books", "sales", "members", "towns"}),
        ("SUM(missing)", set()),
    ],
)
def test_the_tables_that_questions_can_name_values_of(open_shop, sql, tables):
    joins = bookshop.YAML.partition("metrics:")[0]
    assert set(open_shop(f"{joins}metrics:\n  only: {{sql: {sql}}}\n").metrics.reachable_tables()) == tables
