"""Rules and masks on databases of other shapes."""

from contextlib import ExitStack

import pytest

from tests.engines.helpers import MYSQLS, on
from tests.gate.rentals import Rentals, comparable
from tests.support.parts import assemble


@pytest.fixture
def govern(database, tmp_path):
    """Runs the statements, and gives a function from SQL to its rows or its refusal's code. `"` quotes names."""

    def quoted(sql):
        return sql.replace('"', "`") if database.engine in MYSQLS else sql

    def govern(statements, project):
        for statement in statements.split(";"):
            database.run(quoted(statement))
        database.close()
        parts = stack.enter_context(assemble(tmp_path, f"        database: {database.url}{project}"))

        def read(sql, role=None):
            got = Rentals(parts).outcome(quoted(sql), role)
            return got.get("code") or comparable(got["rows"])

        return read

    with ExitStack() as stack:
        yield govern


def test_chinese_mixed_case_and_odd_names(govern):
    read = govern(
        """
        CREATE TABLE "客户" ("编号" INTEGER PRIMARY KEY, "手机 号" VARCHAR(20), "IsTest" INTEGER, "a.b%s" INTEGER);
        CREATE TABLE "Order" ("Id" INTEGER PRIMARY KEY, "客户编号" INTEGER, "select" INTEGER,
                              FOREIGN KEY ("客户编号") REFERENCES "客户" ("编号"));
        INSERT INTO "客户" VALUES (1, '13800001111', 0, 7), (2, '13900002222', 1, 8);
        INSERT INTO "Order" VALUES (1, 1, 10), (2, 2, 20), (3, NULL, 40)
        """,
        """
        tables: {客户: {columns: {手机 号: {mask: partial}}}, order: }
        rules: {真实客户: {table: 客户, where: '编号 <> 2', cascade: true}}
        """,
    )
    assert read('SELECT SUM("Order"."select") AS 合计 FROM "Order"') == [[50]]
    assert read("SELECT * FROM 客户") == [[1, "138****1111", 0, 7]]
    assert read('SELECT 客."手机 号", "a.b%s", COUNT(*) FROM 客户 客 GROUP BY 1, 2') == [["138****1111", 7, 1]]
    assert read('SELECT SUBSTR("手机 号", 5) FROM 客户 WHERE "IsTest" = 0') == "masked_column"


@on("duckdb", "postgres", "trino", *MYSQLS)
def test_tables_of_one_name_in_two_schemas(database, govern):
    other = f"{database.name}_old"
    read = govern(
        f"""
        CREATE SCHEMA {other};
        CREATE TABLE sales (id INTEGER PRIMARY KEY, n INTEGER);
        CREATE TABLE {other}.sales (id INTEGER PRIMARY KEY, n INTEGER);
        CREATE TABLE {other}.kept (id INTEGER);
        INSERT INTO sales VALUES (1, 1), (2, 2), (3, 4);
        INSERT INTO {other}.sales VALUES (1, 10), (2, 20), (3, 40)
        """,
        f"""
        tables: {{sales: , {other}.sales: }}
        rules: {{new: {{table: sales, where: id <> 1}}, old: {{table: {other}.sales, where: id <> 2}}}}
        """,
    )
    own = {"duckdb": "main", "postgres": "public"}.get(database.engine, database.name)
    assert read(f"SELECT SUM({other}.sales.n), (SELECT SUM(n) FROM sales) FROM {other}.sales") == [[50, 6]]
    assert read(f"SELECT {own}.sales.n, {other}.sales.n FROM {own}.sales JOIN {other}.sales USING (id)") == [[4, 40]]
    assert read(f"WITH sales AS (SELECT 0 AS n) SELECT SUM(n) FROM {own}.sales") == [[6]]
    assert read(f"SELECT * FROM {other}.kept") == "table_not_allowed"


def test_with_no_keys_the_data_tells_a_fanout(govern):
    read = govern(
        """
        CREATE TABLE buyers (b INTEGER, name VARCHAR(9));
        CREATE TABLE sales (s INTEGER, b INTEGER, total DECIMAL(5, 2));
        CREATE TABLE parts (s INTEGER, n INTEGER);
        INSERT INTO buyers VALUES (1, 'a'), (2, 'b');
        INSERT INTO sales VALUES (1, 1, 3), (2, 1, 4), (3, 2, 8);
        INSERT INTO parts VALUES (1, 1), (1, 2), (2, 4), (3, 8)
        """,
        "",
    )
    rows = "FROM buyers, sales, parts WHERE buyers.b = sales.b AND sales.s = parts.s GROUP BY buyers.b"
    by_sale = "SELECT s, total, name FROM sales JOIN buyers USING (b) JOIN parts USING (s) GROUP BY 1, 2, 3"
    assert read(f"SELECT SUM(total) FROM ({by_sale}) x") == [[15]]
    assert read("SELECT COUNT(sales.s) FROM sales JOIN parts ON parts.s = sales.s") == "fanout"
    assert read("SELECT x.s, SUM(y.total) FROM sales x JOIN sales y ON y.b = x.b AND y.s <= x.s GROUP BY x.s") == [
        [1, 3],
        [2, 7],
        [3, 8],
    ]
    assert read(f"SELECT buyers.b, SUM(n) {rows}") == [[1, 7], [2, 8]]
    assert read(f"SELECT buyers.b, SUM(total) {rows}") == "fanout"


def test_a_link_table_repeats_nothing_until_it_holds_a_pair_twice(database, govern):
    read = govern(
        """
        CREATE TABLE cooks (c INTEGER, name VARCHAR(9));
        CREATE TABLE dishes (d INTEGER, likes INTEGER);
        CREATE TABLE made (c INTEGER, d INTEGER);
        INSERT INTO cooks VALUES (1, 'a'), (2, 'b'), (3, 'a');
        INSERT INTO dishes VALUES (1, 3), (2, 3), (2, 3);
        INSERT INTO made VALUES (1, 1), (1, 2), (2, 2), (3, 1)
        """,
        "",
    )
    rows = "SUM(likes) FROM cooks JOIN made USING (c) JOIN dishes USING (d)"
    assert read(f"SELECT c, {rows} GROUP BY c") == [[1, 9], [2, 6], [3, 3]]
    assert read(f"SELECT name, {rows} WHERE c < 3 GROUP BY name") == [["a", 9], ["b", 6]]
    assert read(f"SELECT name, {rows} GROUP BY name") == "fanout"


@on("sqlite")
def test_data_that_has_come_to_repeat_is_seen_at_once(database, govern):
    read = govern(
        """
        CREATE TABLE sales (s INTEGER, total INTEGER);
        CREATE TABLE slips (s INTEGER);
        INSERT INTO sales VALUES (1, 3);
        INSERT INTO slips VALUES (1)
        """,
        "",
    )
    sql = "SELECT SUM(total) FROM sales JOIN slips USING (s)"
    assert read(sql) == [[3]]
    database.run("INSERT INTO slips VALUES (1)")
    assert read(sql) == "fanout"
    database.run("DELETE FROM slips WHERE rowid = 2")
    assert read(sql) == [[3]]


@on("sqlite")
def test_a_group_is_cleared_by_all_its_rows_and_not_by_a_sample(govern, monkeypatch):
    monkeypatch.setattr("tieout.gate.fanout.probes.SAMPLE_ROWS", 2)
    read = govern(
        """
        CREATE TABLE dishes (d INTEGER PRIMARY KEY, likes INTEGER);
        CREATE TABLE made (c INTEGER, d INTEGER REFERENCES dishes (d));
        INSERT INTO dishes VALUES (1, 1), (2, 2), (3, 4);
        INSERT INTO made VALUES (1, 1), (1, 2), (2, 2), (2, 3), (2, 3)
        """,
        "",
    )
    sql = "SELECT c, SUM(likes) FROM made JOIN dishes USING (d) WHERE likes < {} GROUP BY c"
    assert read(sql.format(4)) == [[1, 3], [2, 2]]
    assert read(sql.format(5)) == "fanout"


@on("sqlite")
@pytest.mark.parametrize("index", ["", "CREATE INDEX by_day ON rates (day);"], ids=["unindexed", "indexed"])
@pytest.mark.parametrize("join", ["r.day = s.day", "s.day BETWEEN r.day AND r.day + 0.5"])
def test_a_repeat_past_the_first_rows_is_found(govern, monkeypatch, index, join):
    monkeypatch.setattr("tieout.gate.fanout.probes.SAMPLE_ROWS", 2)
    read = govern(
        f"""
        CREATE TABLE sales (day INTEGER, total INTEGER);
        CREATE TABLE rates (day INTEGER); {index}
        INSERT INTO sales VALUES (1, 1), (2, 2), (3, 4), (4, 8);
        INSERT INTO rates VALUES (1), (2), (3), (4), (4)
        """,
        "",
    )
    assert read(f"SELECT SUM(total) FROM sales s JOIN rates r ON {join} WHERE total < 8") == [[7]]
    assert read(f"SELECT SUM(total) FROM sales s JOIN rates r ON {join}") == "fanout"


def test_a_large_table_is_checked_in_the_keys_that_the_join_uses(govern, monkeypatch):
    monkeypatch.setattr("tieout.gate.fanout.probes.SAMPLE_ROWS", 1)
    read = govern(
        """
        CREATE TABLE sales (shop INTEGER, d INTEGER, total INTEGER);
        CREATE TABLE rates (shop INTEGER, d INTEGER, e INTEGER);
        INSERT INTO sales VALUES (1, 1, 1), (1, 2, 2), (2, 1, 4);
        INSERT INTO rates VALUES (1, 1, 2), (1, 2, 3), (2, 1, 2), (2, 1, 2)
        """,
        "",
    )
    for match in ("r.d = s.d", "s.d >= r.d AND s.d < r.e"):
        sql = f"SELECT SUM(total) FROM sales s JOIN rates r ON r.shop = s.shop AND {match}"
        assert (read(f"{sql} WHERE total < 4"), read(sql)) == ([[3]], "fanout")


@on("sqlite")
def test_a_key_that_only_the_project_states_is_checked_again_and_again(database, govern, monkeypatch):
    monkeypatch.setattr("tieout.gate.gate.CACHE_S", 0)
    read = govern(
        """
        CREATE TABLE buyers (b INTEGER);
        CREATE TABLE sales (b INTEGER, total INTEGER);
        INSERT INTO buyers VALUES (1), (2);
        INSERT INTO sales VALUES (1, 3), (2, 4)
        """,
        """
        joins: [sales.b = buyers.b]
        """,
    )
    sql = "SELECT SUM(total) FROM sales JOIN buyers USING (b)"
    assert read(sql) == [[7]]
    database.run("INSERT INTO buyers VALUES (2)")
    assert read(sql) == "fanout"
    assert read(f"{sql} WHERE total = 3") == [[3]]


@on("sqlite")
def test_a_key_is_no_key_for_nulls_or_under_another_collation_and_a_label_is_none(govern):
    read = govern(
        """
        CREATE TABLE shops (id INTEGER PRIMARY KEY, code TEXT UNIQUE, name TEXT, area INTEGER);
        CREATE TABLE sales (shop INTEGER REFERENCES shops (id), code TEXT, total INTEGER);
        INSERT INTO shops VALUES (1, 'a', 'Main', 10), (2, 'A', 'Main', 40), (3, NULL, 'x', 1), (4, NULL, 'y', 1);
        INSERT INTO sales VALUES (1, 'a', 3), (1, 'a', 4), (2, NULL, 8)
        """,
        """
        tables: {shops: {label: name}, sales: }
        """,
    )
    total = "SELECT SUM(total) FROM sales s JOIN shops p ON p.code"
    assert read(f"{total} = s.code") == [[7]]
    assert read(f"{total} = s.code COLLATE NOCASE") == "fanout"
    assert read(f"{total} IS NOT DISTINCT FROM s.code") == "fanout"
    assert read("SELECT name, AVG(area) FROM shops JOIN sales ON shop = id GROUP BY name") == "fanout"


@on("postgres")
def test_grouping_by_a_key_frees_what_cannot_be_grouped_by(govern):
    read = govern(
        """
        CREATE TABLE notes (id INTEGER PRIMARY KEY, body JSON);
        INSERT INTO notes VALUES (1, '[7, 8]'), (2, '[9]')
        """,
        """
        rules: {first: {table: notes, where: id = 1}}
        """,
    )
    assert read("SELECT *, COUNT(body) FROM notes GROUP BY id HAVING body->>0 = '7'") == [[1, "[7.0, 8.0]", 1]]
    assert read("SELECT to_json(n)->>'id', COUNT(*) FILTER (WHERE body->>1 = '8') FROM notes n GROUP BY id") == [[1, 1]]


def test_views(govern):
    read = govern(
        """
        CREATE TABLE sales (id INTEGER PRIMARY KEY, n INTEGER);
        CREATE TABLE stock (id INTEGER PRIMARY KEY, n INTEGER);
        INSERT INTO stock VALUES (1, 1), (2, 2), (3, 4);
        CREATE VIEW all_sales AS SELECT * FROM sales;
        CREATE VIEW doubled AS SELECT id, 2 * n AS n FROM stock
        """,
        """
        rules: {real: {table: sales, where: n > 0}, large: {table: doubled, where: n > 2}}
        """,
    )
    assert read("SELECT * FROM all_sales") == "table_not_allowed"
    assert read("SELECT SUM(d.n) FROM doubled d JOIN stock USING (id)") == [[12]]


def test_a_cascade_follows_a_table_that_points_at_itself(govern):
    read = govern(
        """
        CREATE TABLE staff (id INTEGER PRIMARY KEY, boss INTEGER, team VARCHAR(9));
        CREATE TABLE deals (id INTEGER PRIMARY KEY, owner INTEGER);
        INSERT INTO staff VALUES (1, NULL, 'a'), (2, 1, 'test'), (30, 2, 'a'), (400, 30, 'b'), (5, 1, 'b'),
                                 (6, 7, 'a'), (7, 6, 'a');
        INSERT INTO deals VALUES (1, 1), (2, 400), (3, NULL), (4, 5), (5, 7)
        """,
        """
        joins: [staff.boss = staff.id, deals.owner = staff.id]
        rules: {real: {table: staff, where: "REPLACE(team, 'e', '') <> 'tst'", cascade: true}}
        roles: {b: {rows: {staff: team = 'b'}}}
        """,
    )
    assert read("SELECT id FROM staff") == [[1], [5], [6], [7]]
    assert read("SELECT id FROM deals") == [[1], [3], [4], [5]]
    assert read("SELECT id FROM deals", "b") == [[4]]


def test_a_generated_column_keeps_the_secret_that_it_is_made_from(database, govern):
    stored = "STORED" if database.engine == "postgres" else ""
    read = govern(
        f"""
        CREATE TABLE people (
            id INTEGER PRIMARY KEY, price DECIMAL(5, 2) DEFAULT 1, "Phone No" VARCHAR(20), card VARCHAR(20),
            middle VARCHAR(20) GENERATED ALWAYS AS (SUBSTR("Phone No", 4, 4)) {stored},
            born VARCHAR(20) GENERATED ALWAYS AS (COALESCE(SUBSTR(CARD, 2, 4), 'it''s none')) {stored},
            series VARCHAR(20) GENERATED ALWAYS AS (SUBSTR(card, 1, 1)) {stored},
            twice INTEGER GENERATED ALWAYS AS (price * 2) {stored}
        );
        INSERT INTO people (id, "Phone No", card) VALUES (1, '13800001111', 'X1990')
        """,
        """
        tables: {people: {columns: {Phone No: {mask: partial}, card: {hidden: true}, series: {hidden: false}}}}
        """,
    )
    assert read("SELECT * FROM people") == [[1, 1, "138****1111", "****", "X", 2]]
    assert read("SELECT id FROM people WHERE middle = '0000'") == "masked_column"
    assert read("SELECT born FROM people") == "unknown_column"
