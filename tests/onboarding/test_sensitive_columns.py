"""What is masked after `init`, in columns that come later, and in results."""

import json
import shutil

import pytest
from sqlalchemy import text

from tests.support.shop import run_tieout
from tieout.app import Service, workspace
from tieout.app.definitions.check import check_project
from tieout.errors import Refusal
from tieout.gate import Request
from tieout.gate.masks import mask_text
from tieout.onboarding.draft.schema import protect_columns
from tieout.onboarding.init import InitOptions, init_project

on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)
with_a_writer_beside = pytest.mark.parametrize("database", ["sqlite", "postgres", "mariadb"], indirect=True)
ADDRESS = "ada.lund@example.com"


def read(service, sql):
    return service.call("execute_sql", {"sql": sql, "purpose": "test"}, service.project.caller("guest"))["rows"]


def change(database, *statements):
    for statement in statements:
        database.run(statement)
    database.close()


def customers(database):
    change(database, "CREATE TABLE customers (id INTEGER, tier VARCHAR(9))", "INSERT INTO customers VALUES (1, 'gold')")


def add_columns(database):
    added = (f"ALTER TABLE customers ADD {name} VARCHAR(30)" for name in ("password_hash", "ssn", "misc", "city"))
    filled = f"UPDATE customers SET password_hash = 'x1', ssn = '000-12-3456', misc = '{ADDRESS}', city = 'Oslo'"
    change(database, *added, filled)


PROTECTED = [[1, "gold", "****", "ada****.com", "Oslo"]]


def tickets(database):
    database.run("CREATE TABLE tickets (id INTEGER, source VARCHAR(60))")
    database.insert("tickets", [*((n, "web") for n in range(2100)), (5001, f"from {ADDRESS}")])
    database.close()


def test_a_value_after_the_first_rows_masks_its_column(database, tmp_path):
    tickets(database)
    assert init_project(InitOptions([database.url], tmp_path)).protected == ["tickets.source"]


@on_sqlite
def test_a_value_that_init_had_no_time_to_read_is_masked_in_results(database, tmp_path, monkeypatch):
    monkeypatch.setattr(protect_columns, "SCAN_S", 0)
    tickets(database)
    made = init_project(InitOptions([database.url], tmp_path))
    with Service.open(tmp_path) as service:
        current, guest = service.workspaces.current(), service.project.caller("guest")
        request = Request("WITH t AS (SELECT UPPER(source) AS s FROM tickets) SELECT DISTINCT s FROM t", guest, "test")
        result = current.gate.run(request)
        assert (sorted(result.rows), result.masked) == ([["FROM ****"], ["WEB"]], ("s",))
        with current.gate.stream(request) as streamed:
            assert sorted(streamed.rows) == [["FROM ****"], ["WEB"]]
        assert current.values.of(["tickets"], guest) == {"tickets.source": ("web",)}
    made.file.write_text(made.file.read_text("utf-8") + "public_columns: tickets.source\n", "utf-8")
    with Service.open(tmp_path) as service:
        assert read(service, "SELECT source FROM tickets WHERE id = 5001") == [[f"from {ADDRESS}"]]


@on_sqlite
def test_init_writes_down_what_a_name_alone_protects(database, tmp_path):
    customers(database)
    add_columns(database)
    init_project(InitOptions([database.url], tmp_path))
    with Service.open(tmp_path) as service:
        assert read(service, "SELECT * FROM customers") == PROTECTED
        assert not service.workspaces.current().catalog.new_columns


@on_sqlite
def test_people_among_trading_partners_are_masked(database, tmp_path):
    firms = ["Azure Interior", "Deco Addict", "Lumber Inc", "Ready Mat", "Martin Tools"]
    mixed = [*firms, "Brandon Freeman", "Nicole Ford", "Douglas Fletcher"]
    for table, names in {"res_partner": mixed, "suppliers": firms, "stores": mixed}.items():
        database.run(f"CREATE TABLE {table} (id INTEGER, name VARCHAR(40))")
        database.insert(table, list(enumerate(names)))
    database.close()
    assert init_project(InitOptions([database.url], tmp_path)).protected == ["res_partner.name"]


def test_a_card_number_late_in_a_column_of_integers_is_masked(database, tmp_path):
    database.run("CREATE TABLE events (id INTEGER, early BIGINT, later BIGINT)")
    database.insert("events", [*((n, n, n) for n in range(2100)), (5001, 4111111111111111, 7)])
    database.close()
    assert init_project(InitOptions([database.url], tmp_path)).protected == ["events.early"]
    change(database, "UPDATE events SET later = 5555555555554444 WHERE id = 1")
    with Service.open(tmp_path) as service:
        assert read(service, "SELECT later FROM events WHERE id IN (1, 2) ORDER BY id") == [["****"], [2]]
        for sql in (
            "SELECT later / 100000000, later % 100000000 FROM events",
            "SELECT SUM(later) FROM events WHERE id = 1",
            "SELECT id FROM events WHERE later > 5555000000000000",
        ):
            with pytest.raises(Refusal, match=r"events\.later holds some personal values"):
                read(service, sql)


@with_a_writer_beside
def test_a_value_that_came_later_cannot_be_read_in_pieces(database, tmp_path):
    customers(database)
    change(database, "ALTER TABLE customers ADD misc VARCHAR(40)", "UPDATE customers SET misc = 'web'")
    init_project(InitOptions([database.url], tmp_path))
    with Service.open(tmp_path) as service:
        assert read(service, "SELECT SUBSTR(misc, 1, 2) FROM customers") == [["we"]]
        change(database, f"UPDATE customers SET misc = '{ADDRESS}'")
        assert read(service, "SELECT misc, COUNT(*) FROM customers WHERE misc <> 'x' GROUP BY misc") == [["****", 1]]
        assert read(service, "SELECT CASE WHEN id = 1 THEN COALESCE(misc, '') END FROM customers") == [["****"]]
        for sql in (
            "SELECT SUBSTR(misc, 1, 2) FROM customers",
            "SELECT REPLACE(m, '@', ' ') FROM (SELECT misc AS m FROM customers) AS c",
            "SELECT id FROM customers WHERE misc LIKE 'ada%'",
            "SELECT id FROM customers WHERE misc > 'ada'",
        ):
            with pytest.raises(Refusal, match=r"customers\.misc holds some personal values"):
                read(service, sql)
        assert read(service, "SELECT SUBSTR(tier, 1, 2) FROM customers") == [["go"]]


def test_a_column_with_too_many_values_to_read_is_searched_by_their_shapes(database, tmp_path, monkeypatch):
    monkeypatch.setattr("tieout.gate.redaction.MAX_VALUES", 50)
    database.run("CREATE TABLE calls (topic VARCHAR(40), remark VARCHAR(40), prose VARCHAR(40))")
    rows = [(f"case {n}", f"case {n}", f"{n:b} and 7".translate({48: "x", 49: "y"})) for n in range(2100)]
    database.insert("calls", [*rows, ("case 1", "ring +44 20 7946 0958", "")])
    database.close()
    assert init_project(InitOptions([database.url], tmp_path)).protected == ["calls.remark"]
    with Service.open(tmp_path) as service:
        assert read(service, "SELECT COUNT(*) FROM calls WHERE topic LIKE '%2099'") == [[1]]
        with pytest.raises(Refusal, match=r"calls\.prose is too large to search"):
            read(service, "SELECT SUBSTR(prose, 1, 2) FROM calls")


@on_sqlite
def test_a_sample_that_is_too_large_fails_closed(database, tmp_path):
    database.run("CREATE TABLE posts (body TEXT, misc TEXT, topic TEXT)")
    database.insert("posts", [(f"{n} " + "word " * 220_000, ADDRESS, "news") for n in range(20)])
    database.close()
    made = init_project(InitOptions([database.url], tmp_path))
    assert made.protected == ["posts.body", "posts.misc"]
    assert "These could not be read, and so are masked: posts.body." in made.notes


@with_a_writer_beside
def test_a_running_server_shows_no_new_column_before_it_is_classified(database, tmp_path, monkeypatch):
    monkeypatch.setattr(workspace, "SCHEMA_CHECK_S", 3600)
    customers(database)
    init_project(InitOptions([database.url], tmp_path))
    with Service.open(tmp_path) as service:
        add_columns(database)
        assert read(service, "SELECT * FROM customers") == [[1, "gold"]]
        if database.engine == "postgres":
            assert "x1" not in str(read(service, "SELECT row_to_json(c) FROM (SELECT * FROM customers) c"))
        assert read(service, "SELECT ssn FROM customers") == [["****"]]
        assert read(service, "SELECT * FROM customers") == PROTECTED


@on_sqlite
def test_check_and_sync_name_new_columns_even_in_a_fresh_clone(database, tmp_path):
    customers(database)
    file = init_project(InitOptions([database.url], tmp_path / "project")).file
    shutil.rmtree(file.parent / ".tieout")
    add_columns(database)
    said = (
        "customers has columns that the project has not reviewed: password_hash (hidden: credentials), "
        "ssn (masked: identity, card or account numbers), misc (masked: contact details), city (open)."
    )
    assert [found.message for found in check_project(file.parent).warnings if found.code == "new_columns"] == [said]
    assert json.loads(run_tieout("sync", "--json", cwd=file.parent).stdout)["notes"] == [said]
    file.write_text(file.read_text("utf-8").replace("[id, tier]", "[id, tier, misc]"), "utf-8")
    with Service.open(file.parent) as service:
        assert list(service.workspaces.current().catalog.new_columns["customers"]) == ["password_hash", "ssn", "city"]


@on_sqlite
@pytest.mark.parametrize("upgraded", [False, True], ids=["written by hand", "state of an earlier release"])
def test_database_alone_shows_what_it_began_with_and_protects_what_is_added(database, tmp_path, upgraded):
    customers(database)
    change(database, "CREATE TABLE users (password TEXT, misc TEXT)", f"INSERT INTO users VALUES ('x0', '{ADDRESS}')")
    (tmp_path / "tieout.yaml").write_text(f"database: {database.url}\n")
    with Service.open(tmp_path) as service, service.store.database.begin() as state:
        if upgraded:
            state.execute(text("DELETE FROM snapshots WHERE name <> 'schema'"))
    add_columns(database)
    change(database, "CREATE TABLE leads (last_name TEXT, stage TEXT)", "INSERT INTO leads VALUES ('Lund', 'won')")
    with Service.open(tmp_path) as service:
        service.sync(service.project.operator())
    with Service.open(tmp_path) as service:
        assert read(service, "SELECT * FROM users") == [[ADDRESS]]
        assert read(service, "SELECT * FROM customers") == PROTECTED
        assert read(service, "SELECT * FROM leads") == [["****", "won"]]


@on_sqlite
@pytest.mark.parametrize(("tables", "misc"), [("tables: {customers: }", "****"), ("", ADDRESS)])
def test_a_project_with_no_record_keeps_credentials_and_identity_numbers_back(database, tmp_path, tables, misc):
    customers(database)
    add_columns(database)
    (tmp_path / "tieout.yaml").write_text(f"database: {database.url}\n{tables}\n")
    with Service.open(tmp_path) as service:
        assert read(service, "SELECT * FROM customers") == [[1, "gold", "****", misc, "Oslo"]]


@on_sqlite
def test_a_new_column_that_cannot_be_read_is_masked(database, tmp_path):
    customers(database)
    tables = "tables: {customers: {approval: true, reviewed: [id]}}"
    (tmp_path / "tieout.yaml").write_text(f"database: {database.url}\n{tables}\n")
    with Service.open(tmp_path) as service:
        assert service.workspaces.current().catalog.column("customers.tier").spec.mask == "full"


def test_a_column_in_a_file_that_was_saved_again_is_classified(tmp_path):
    file = tmp_path / "customers.csv"
    file.write_text("id,tier\n1,gold\n")
    init_project(InitOptions([str(file)], tmp_path))
    file.write_text(f"id,tier,password_hash,ssn,misc,city\n1,gold,x1,000-12-3456,{ADDRESS},Oslo\n")
    assert "ssn (masked" in run_tieout("sync", cwd=tmp_path).stdout
    with Service.open(tmp_path) as service:
        assert read(service, "SELECT * FROM customers") == PROTECTED


def test_a_partial_mask_hides_four_characters_or_more(database, tmp_path):
    masks = {"5550101": "****", "555-0101": "****0101", "4155550101": "****0101", "13800138000": "138****8000"}
    database.run("CREATE TABLE people (id INTEGER, phone VARCHAR(20))")
    database.insert("people", list(enumerate(masks)))
    database.close()
    init_project(InitOptions([database.url], tmp_path))
    with Service.open(tmp_path) as service:
        assert read(service, "SELECT phone FROM people ORDER BY id") == [[mask] for mask in masks.values()]
        phone = service.workspaces.current().catalog.column("people.phone")
    assert {value: mask_text(phone, value) for value in masks} == masks
