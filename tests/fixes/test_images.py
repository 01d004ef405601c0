"""Images keep every type exactly, and what else a fix would set off is found."""

from pathlib import Path

import pytest
from ruamel.yaml import YAML

from tests.fixes.depot import TO_ONLINE, refusal

TYPES = YAML(typ="safe").load(Path(__file__).parent / "types.yaml")
MYSQL = pytest.mark.parametrize("each_depot", ["mariadb", "mysql"], indirect=True)


def exactly(depot, table):
    """What the database itself makes of the stored rows."""
    match depot.database.engine:
        case "sqlite":
            names = [name for (name,) in depot.sql(f"SELECT name FROM pragma_table_xinfo('{table}')")]
            cells = ", ".join(f"typeof({n}), CASE typeof({n}) WHEN 'real' THEN {n} ELSE hex({n}) END" for n in names)
            return depot.sql(f"SELECT {cells} FROM {table}")
        case "postgres":
            return depot.sql(f"SELECT t::text FROM {table} t")
    return depot.table(table), depot.sql(f"CHECKSUM TABLE {table}")[0][1]


def test_every_type_is_written_as_sql_would_and_restored_to_the_bit(each_depot):
    depot = each_depot
    types, olds, news = zip(*TYPES[depot.database.engine], strict=True)
    if depot.database.engine == "postgres":
        depot.sql("SET TimeZone = 'Asia/Shanghai'")
    elif depot.database.engine != "sqlite":
        depot.sql("SET time_zone = '+08:00', sql_mode = ''")
    for table in ("odd", "twin"):
        depot.sql(
            f"CREATE TABLE {table} (id INTEGER PRIMARY KEY, {', '.join(f'c{n} {t}' for n, t in enumerate(types))})"
        )
        depot.sql(f"INSERT INTO {table} VALUES (1, {', '.join(olds)})")
    depot.open("odd")
    before, change = exactly(depot, "odd"), ", ".join(f"c{n} = {value}" for n, value in enumerate(news))

    updated = depot.apply(f"UPDATE odd SET {change} WHERE id = 1")
    depot.sql(f"UPDATE twin SET {change}")
    assert exactly(depot, "odd") == exactly(depot, "twin") != before
    depot.undo(depot.apply("DELETE FROM odd WHERE id = 1"))
    assert exactly(depot, "odd") == exactly(depot, "twin")
    depot.undo(updated)
    assert exactly(depot, "odd") == before
    depot.undo(depot.apply("DELETE FROM odd WHERE id = 1"))
    assert exactly(depot, "odd") == before


def test_values_that_were_computed_at_the_preview_are_the_ones_written(each_depot):
    depot = each_depot
    # Seven digits, since a longer number may look like a card's, and be masked in the preview.
    chance = {"sqlite": "random() % 10000000", "postgres": "FLOOR(random() * 1e7)"}.get(
        depot.database.engine, "FLOOR(RAND() * 1e7)"
    )
    request = depot.propose(f"UPDATE customers SET note = {chance}, name = CURRENT_DATE WHERE id > 0")
    depot.approve(request)
    previewed = [(row.after["note"], row.after["name"]) for row in request.preview.rows]
    assert depot.sql("SELECT note, name FROM customers ORDER BY id") == previewed
    assert len(set(previewed)) == 4


def test_generated_columns_and_composite_keys(each_depot):
    depot = each_depot
    serial = "GENERATED ALWAYS AS IDENTITY" if depot.database.engine == "postgres" else "DEFAULT 7"
    depot.sql(
        f"CREATE TABLE stock (site VARCHAR(9), item INTEGER, qty INTEGER, serial_no INTEGER {serial},"
        " twice INTEGER GENERATED ALWAYS AS (qty * 2) STORED, PRIMARY KEY (site, item))"
    )
    rows = ", ".join(f"('it''s {number % 2}', {number}, 1)" for number in range(250))
    depot.sql(f"INSERT INTO stock (site, item, qty) VALUES {rows}")
    before = sorted(depot.open("stock").table("stock"))
    assert refusal(depot.propose, "UPDATE stock SET twice = 1 WHERE item = 1").code == "bad_fix"
    updated = depot.apply("UPDATE stock SET qty = item WHERE item >= 0")
    assert depot.sql("SELECT COUNT(*) FROM stock WHERE twice = 2 * item") == [(250,)]
    depot.undo(depot.apply("DELETE FROM stock WHERE item > 5"))
    depot.undo(updated)
    assert sorted(depot.table("stock")) == before


@MYSQL
def test_a_column_that_the_database_stamps_is_previewed_and_restored(each_depot):
    depot = each_depot
    depot.sql("ALTER TABLE orders ADD stamp DATETIME(6) DEFAULT '2020-01-01' ON UPDATE CURRENT_TIMESTAMP(6)")
    before = depot.reopen().table()
    applied = depot.apply()
    assert applied.preview.changed == ("channel", "stamp")
    assert depot.table()[0][-1].isoformat() == applied.preview.rows[0].after["stamp"] > "2021"
    depot.undo(applied)
    assert depot.table() == before


@pytest.mark.parametrize("each_depot", ["postgres", "mariadb", "mysql"], indirect=True)
def test_a_value_that_does_not_fit_is_refused_at_the_preview(each_depot):
    for value in ("channel = 'far too long'", "amount = 'abc'", "amount = 1 / 0"):
        refused = refusal(each_depot.propose, f"UPDATE orders SET {value} WHERE id = 10")
        assert refused.code in ("bad_fix", "database_error")


def test_a_cascade_is_refused_if_it_would_reach_a_row(each_depot):
    depot = each_depot
    depot.sql(
        "CREATE TABLE items (id INT PRIMARY KEY, o INT, FOREIGN KEY (o) REFERENCES orders (id) ON DELETE CASCADE)"
    )
    request = depot.open("items").propose(deletion := "DELETE FROM orders WHERE id = 10")
    depot.database.insert("items", [(1, 10), (2, 10), (3, 11)])
    assert refusal(depot.approve, request).code == "conflict"
    assert "2 of the rows of items" in refusal(depot.propose, deletion).message
    assert depot.propose().preview.effects == ()

    applied = depot.open("items", allow_irreversible=True).apply(deletion)
    assert [(effect.kind, effect.rows) for effect in applied.preview.effects] == [("cascade", 2)]
    assert depot.table("items") == [(3, 11)]
    assert refusal(depot.undo, applied).code == "irreversible"


def test_a_role_with_a_row_filter_neither_makes_nor_counts_a_cascade(depot):
    depot.sql("CREATE TABLE items (o INT REFERENCES orders ON DELETE CASCADE, buyer INT REFERENCES customers)")
    depot.database.insert("items", [(10, 1), (10, 2)])
    deletion = "DELETE FROM orders WHERE id = 10"
    for is_allowed in (False, True):
        refused = refusal(depot.open("items", allow_irreversible=is_allowed).propose, deletion, depot.east)
        assert (refused.code, "2" in refused.message) == ("not_permitted", False)
    assert refusal(depot.approvals.get, depot.propose(deletion).id, depot.east).code == "not_found"


def test_the_preview_names_the_tables_in_which_a_deletion_could_leave_orphans(depot):
    depot.sql("CREATE TABLE items (id INT PRIMARY KEY, o INT)")
    depot.open("items").edit("metrics:", "joins: [items.o = orders.id]\nmetrics:")
    fixes = "DELETE FROM orders WHERE id = 10", "DELETE FROM customers WHERE id = 4", TO_ONLINE
    assert [depot.propose(sql).preview.orphans for sql in fixes] == [("items",), (), ()]


def test_a_trigger_is_refused_also_if_it_comes_after_the_preview(each_depot):
    depot, body = each_depot, "BEGIN UPDATE customers SET note = 'fired'; END"
    request = depot.propose()
    if depot.database.engine == "postgres":
        depot.sql(f"CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS $$ {body[:-3]} RETURN NULL; END $$")
        body = "EXECUTE FUNCTION f()"
    depot.sql(f"CREATE TRIGGER tell AFTER UPDATE ON orders FOR EACH ROW {body}")
    assert refusal(depot.approve, request).code == "conflict"
    assert "trigger tell" in refusal(depot.propose).message
    assert depot.propose("DELETE FROM orders WHERE id = 10").preview.effects == ()
    depot.open(allow_irreversible=True).propose()
    assert depot.sql("SELECT COUNT(*) FROM customers WHERE note = 'fired'") == [(0,)]


def test_a_conflict_clause_cannot_delete_another_row(depot):
    depot.sql("CREATE TABLE tags (id INTEGER PRIMARY KEY, tag TEXT UNIQUE ON CONFLICT REPLACE)")
    depot.database.insert("tags", [(1, "a"), (2, "b")])
    assert refusal(depot.open("tags").apply, "UPDATE tags SET tag = 'b' WHERE id = 1").code == "write_failed"
    assert depot.table("tags") == [(1, "a"), (2, "b")]


@MYSQL
def test_what_cannot_be_rolled_back_or_checked_is_refused(each_depot):
    depot, name = each_depot, each_depot.database.name
    depot.sql("CREATE TABLE old (id INTEGER PRIMARY KEY) ENGINE = MyISAM SELECT 1 AS id")
    assert "no transactions" in refusal(depot.open("old").propose, "DELETE FROM old WHERE id = 1").message

    depot.sql(f"CREATE USER {name}@'127.0.0.1'")
    depot.sql(f"GRANT SELECT, INSERT, UPDATE, DELETE ON {name}.orders TO {name}@'127.0.0.1'")
    url = depot.database.url.replace("root@", f"{name}@")
    for privilege in ("TRIGGER", "SELECT"):
        assert privilege in refusal(depot.open(database=url).propose).message
        depot.sql(f"GRANT {privilege} ON {name}.* TO {name}@'127.0.0.1'")
    assert depot.open(database=url).apply(TO_ONLINE).status == "applied"
    depot.sql("CREATE TRIGGER tell AFTER UPDATE ON orders FOR EACH ROW SET @told = 1")
    assert "trigger tell" in refusal(depot.propose).message


@MYSQL
def test_a_foreign_key_from_a_database_that_the_account_cannot_see_never_cascades(each_depot):
    depot, name = each_depot, each_depot.database.name
    account, far = f"{name}@'127.0.0.1'", f"{name}_far"
    for statement in (
        "CREATE UNIQUE INDEX by_amount ON orders (amount)",
        f"CREATE DATABASE {far}",
        f"CREATE TABLE {far}.items (o INT, a DECIMAL(10, 2), FOREIGN KEY (o) REFERENCES {name}.orders (id)"
        f" ON DELETE CASCADE, FOREIGN KEY (a) REFERENCES {name}.orders (amount)"
        " ON DELETE CASCADE ON UPDATE CASCADE)",
        f"INSERT INTO {far}.items VALUES (10, 100)",
        f"CREATE USER {account}",
        f"GRANT ALL ON {name}.* TO {account}",
    ):
        depot.sql(statement)
    url = depot.database.url.replace("root@", f"{name}@")
    cascading = "DELETE FROM orders WHERE id = 10", "UPDATE orders SET amount = 9 WHERE id = 10"
    assert depot.open(database=url).apply(TO_ONLINE).status == "applied"
    hints = [refusal(depot.propose, sql).hint for sql in cascading]
    hints += (problem.hint for problem in depot.approvals.fixer().check())
    assert set(hints) == {"GRANT REFERENCES ON *.* TO the write account."}

    depot.sql(f"GRANT REFERENCES ON *.* TO {account}")
    assert "Grant it SELECT" in refusal(depot.open(database=url).propose, cascading[0]).hint
    depot.sql(f"GRANT SELECT ON {far}.items TO {account}")
    depot.open(database=url)
    assert all("cascade to 1 of the rows of another" in refusal(depot.propose, sql).message for sql in cascading)
    assert depot.apply("DELETE FROM orders WHERE id = 11").status == "applied"


@pytest.mark.parametrize("each_depot", ["postgres"], indirect=True)
def test_partitions_heirs_rules_and_deferred_constraints(each_depot):
    depot = each_depot
    depot.sql("""
        CREATE TABLE parts (id INT PRIMARY KEY, n INT) PARTITION BY RANGE (id);
        CREATE TABLE low PARTITION OF parts DEFAULT;
        CREATE TABLE refs (p INT REFERENCES parts ON DELETE SET NULL);
        CREATE TABLE kin (id INT PRIMARY KEY);
        CREATE TABLE heir () INHERITS (kin);
        CREATE TABLE late (id INT PRIMARY KEY, n INT UNIQUE DEFERRABLE INITIALLY DEFERRED);
        CREATE RULE ignore AS ON DELETE TO late DO INSTEAD NOTHING;
        INSERT INTO parts VALUES (1, 1), (2, 2);
        INSERT INTO late VALUES (1, 1), (2, 2);
        INSERT INTO refs VALUES (1);
        INSERT INTO heir VALUES (1)
    """)
    depot.open("parts", "low", "kin", "late")
    for table, cause in (("parts", "cascade"), ("low", "cascade"), ("kin", "inherit"), ("late", "ignore")):
        assert cause in refusal(depot.propose, f"DELETE FROM {table} WHERE id = 1").message
    depot.undo(depot.apply("DELETE FROM parts WHERE id = 2"))
    assert refusal(depot.apply, "UPDATE late SET n = 2 WHERE id = 1").code == "write_failed"
    assert depot.table("late") == depot.table("parts") == [(1, 1), (2, 2)]
