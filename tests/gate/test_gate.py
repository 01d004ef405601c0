"""What callers may ask of the gate besides rows, and what it records."""

from dataclasses import replace
from unittest.mock import ANY, Mock, call

import pytest
from sqlalchemy import create_engine, select

from tests.gate.rentals import PROJECT, Rentals, build
from tests.support.parts import assemble
from tieout.errors import Refusal, SetupError
from tieout.gate import FANOUT_OVERRIDE, Gate, ParsedSql, Request
from tieout.project import Caller
from tieout.store.schema import queries

REPEATED = "SELECT SUM(t.fare) FROM trips t JOIN legs l ON l.trip_id = t.id"


@pytest.fixture(scope="module")
def url(servers):
    return build(servers.create("sqlite")).url


@pytest.fixture
def shop(url, tmp_path):
    with assemble(tmp_path, PROJECT.format(url=url)) as parts:
        yield Rentals(parts)


def test_a_result_names_its_rules_and_masks(shop):
    result = shop.run("SELECT r.phone AS contact, pin, l.km FROM riders r, legs l WHERE r.id = 1 AND l.id = 900")
    assert result.rules_applied == ("no_demos", "no_voids")
    assert result.masked == ("contact", "pin")
    assert result.rows == [["555****0001", "****", 5]]


def test_unlike_values_with_one_mask_stay_apart(shop):
    rows = shop.run("SELECT phone FROM riders WHERE id IN (1, 5) GROUP BY phone").rows
    assert rows == [["555****0001"], ["555****0001"]]


def test_a_role_can_unmask_one_column(shop):
    [[phone, pin]] = shop.run("SELECT phone, pin FROM riders WHERE id = 1 AND phone LIKE '555%'", "support").rows
    assert (phone.isdecimal(), pin) == (True, "****")


def test_an_accepted_fanout_is_recorded(shop):
    assert shop.run(REPEATED, accept=["fanout"]).accepted == ("fanout",)
    assert shop.run("SELECT SUM(fare) FROM trips", accept=["fanout"]).accepted == ()
    assert shop.outcome("SELECT 1", accept=["too_costly"])["code"] == "not_permitted"


def test_only_a_waivable_rule_is_waived_and_only_with_permission(shop):
    sql = "SELECT COUNT(*) FROM trips WHERE id = 17 OR voided_at IS NOT NULL"
    waived = shop.run(sql, "support", waive=["no_voids"])
    assert (waived.waived, waived.rules_applied) == (("no_voids",), ("no_demos",))
    assert waived.rows[0][0] > 0
    assert shop.outcome(sql, waive=["no_voids"])["code"] == "not_permitted"
    assert shop.outcome(sql, "support", waive=["no_demos"])["code"] == "not_permitted"


def test_the_row_cap_bounds_what_is_fetched_and_not_what_is_counted(shop):
    result = shop.run("SELECT COUNT(*) OVER () FROM zones", max_rows=3)
    assert (result.rows, result.truncated) == ([[4]] * 3, True)


def test_a_repeated_query_is_judged_for_each_caller(shop):
    sql = "SELECT COUNT(*) FROM riders, zones WHERE phone LIKE '555%'"
    assert shop.run(sql, "support").rows == shop.run(sql, "support").rows
    assert shop.outcome(sql)["code"] == "masked_column"
    shop.run(REPEATED, accept=["fanout"])
    assert shop.outcome(REPEATED)["hint"].endswith(FANOUT_OVERRIDE)
    count = "SELECT COUNT(*) FROM trips"
    waived, ruled, north = (
        shop.run(count, "support", waive=["no_voids"]),
        shop.run(count, "support"),
        shop.run(count, "north"),
    )
    assert waived.rows > ruled.rows > north.rows


def test_check_tells_what_would_run(shop):
    sql = "SELECT r.phone FROM trips t JOIN riders r ON r.id = t.rider_id"
    checked = shop.parts.gate.check(Request(sql, shop.parts.project.caller("kim", None), "test"))
    assert (checked.sql, checked.tables, checked.masked) == (shop.run(sql).sql, ("trips", "riders"), ("phone",))
    assert [(join.many, join.one) for join in checked.joins] == [("trips", "riders")]


def test_answers_and_refusals_are_recorded(shop, tmp_path):
    result = shop.run("SELECT id FROM trips WHERE id < 3", "north")
    shop.outcome("DELETE FROM trips")
    state = create_engine(f"sqlite:///{tmp_path}/.tieout/state.sqlite")
    with state.connect() as connection:
        ran, refused = connection.execute(select(queries).order_by(queries.c.at))
    state.dispose()
    assert (ran.user, ran.role, ran.purpose, ran.row_count) == ("kim", "north", "test", len(result.rows))
    assert (ran.sql_asked, ran.sql_run) == ("SELECT id FROM trips WHERE id < 3", result.sql)
    assert "role:north" in ran.rules
    assert (refused.sql_asked, refused.sql_run, refused.error_code) == ("DELETE FROM trips", None, "not_read_only")


@pytest.mark.parametrize(
    "sql",
    [
        f"SELECT 1 WHERE 1 IN ({'1, ' * 40_000}1)",
        f"SELECT {'(' * 40}1{')' * 40}",
        f"SELECT {'NOT ' * 5000}1",
        "SELECT 1 FROM zones z0" + "".join(f" JOIN zones z{n} USING (code)" for n in range(1, 600)),
    ],
    ids=["long", "nested", "chained", "wide"],
)
def test_oversized_sql_is_refused(shop, sql):
    assert shop.outcome(sql)["code"] == "too_costly"


@pytest.mark.parametrize(
    "sql",
    [
        f"SELECT 7 FROM trips WHERE id = 1 AND id IN ({', '.join(map(str, range(10_000)))})",
        f"SELECT 7 FROM trips WHERE {' OR '.join(f'id = {-n}' for n in range(-1, 900))}",
        " UNION ".join(["SELECT 7 FROM bikes"] * 300),
        "WITH s0 AS (SELECT 7 AS n)"
        + "".join(f", s{n + 1} AS (SELECT MAX(a.n) AS n FROM s{n} a)" for n in range(100))
        + " SELECT n FROM s100",
    ],
    ids=["list", "terms", "unions", "steps"],
)
def test_large_sql_within_the_limits_runs(shop, sql):
    assert shop.run(sql).rows == [[7]]


@pytest.mark.parametrize("condition", ["is_dem = 0", "COUNT(*) > 1", "made_up(id)", "SELECT 1", "id ="])
def test_a_faulty_rule_is_found_at_the_start(url, tmp_path, condition):
    with pytest.raises(SetupError, match=r"rules\.odd\.where"):
        assemble(tmp_path, f"database: {url}\nrules: {{odd: {{table: riders, where: '{condition}'}}}}")


def test_what_repeats_in_a_table_that_needs_approval_is_asked_once_it_is_given(url, tmp_path):
    total = "SELECT SUM(fare) FROM trips JOIN bikes ON fare BETWEEN price AND price + {}"
    with assemble(tmp_path, f"database: {url}\ntables: {{trips: , bikes: {{approval: true}}}}") as parts:
        assert Rentals(parts).outcome(total.format(200))["code"] == "approval_required"
        approved = Rentals(replace(parts, gate=Gate(parts.catalog, parts.engine, parts.store.queries, lambda _: True)))
        assert approved.run(total.format(100)).rows[0][0] > 0
        assert approved.outcome(total.format(200))["code"] == "fanout"


def test_a_total_that_cannot_be_checked_is_refused_with_the_cause(shop):
    sql = "SELECT (SELECT SUM(fare) FROM (SELECT * FROM trips WHERE rider_id = r.id) t, bikes WHERE fare < price) "
    sql += "FROM riders r"
    assert "could not be checked: There is no column r.id" in shop.outcome(sql)["message"]
    assert shop.run(sql, accept=["fanout"]).accepted == ("fanout",)


@pytest.mark.parametrize(
    "rest",
    [
        "(SELECT UPPER(code) AS c FROM zones) z ON z.c = t.zone_code",
        "(SELECT 0 AS lo, 500 AS hi UNION ALL SELECT 500, 2000) b ON t.fare >= b.lo AND t.fare < b.hi",
    ],
    ids=["lookup", "brackets"],
)
def test_a_small_source_is_cleared_without_reading_the_measured_table(shop, monkeypatch, rest):
    monkeypatch.setattr(shop.parts.engine, "fetch", fetch := Mock(wraps=shop.parts.engine.fetch))
    shop.run(f"SELECT SUM(t.fare) FROM trips t JOIN {rest}")
    assert ["fare" in each.args[0] for each in fetch.call_args_list] == [False, True]


def test_a_parsed_tree_is_used_once_and_only_for_its_own_sql(shop, monkeypatch):
    sql, syntax = "SELECT COUNT(*) FROM trips", shop.parts.engine.syntax
    parsed, parse = ParsedSql(sql, syntax.parse(sql)), Mock(wraps=syntax.parse)
    monkeypatch.setattr(syntax, "parse", parse)
    assert shop.run("SELECT 7", parsed=parsed).rows == [[7]]
    assert shop.run(sql, "north", parsed=parsed).rows < shop.run(sql, parsed=parsed).rows
    assert parse.call_args_list == [call("SELECT 7", ANY), call(sql, ANY)]


def test_rules_read_tables_that_callers_cannot(url, tmp_path):
    project = f"""
        database: {url}
        tables: {{legs: }}
        joins: [legs.trip_id = trips.id, trips.rider_id = riders.id, legs.bike_id = bikes.id]
        rules: {{no_staff: {{table: RIDERS, where: "id NOT IN (SELECT id FROM wages)", cascade: true}}}}
    """
    with assemble(tmp_path, project) as parts:
        result = Rentals(parts).run("SELECT COUNT(*) FROM legs")
        assert {table.name for table in parts.gate.tables_read()} == {"legs", "trips", "riders", "wages"}
    assert result.rules_applied == ("no_staff",)
    assert "wages" not in result.sql


@pytest.mark.parametrize("spec", ["{}", "{time: opened, require_time_range: true}"], ids=["read", "too large to read"])
def test_a_stated_key_is_not_trusted_past_the_first_rows(servers, tmp_path, monkeypatch, spec):
    monkeypatch.setattr("tieout.gate.fanout.probes.SAMPLE_ROWS", 2)
    database = servers.create("sqlite")
    database.run("CREATE TABLE zones (code INTEGER, opened DATE)")
    database.run("CREATE TABLE fares (code INTEGER, amount INTEGER)")
    database.insert("zones", [(code, "2026-01-01") for code in (1, 2, 3, 1)])
    database.insert("fares", [(1, 5)])
    database.close()
    sql = "SELECT SUM(amount) FROM fares f JOIN zones z ON z.code = f.code WHERE z.opened >= '2026-01-01'"
    request = Request(sql, Caller("ada"), "")
    yaml = f"database: {database.url}\ntables: {{fares: , zones: {spec}}}\njoins: [fares.code = zones.code]"
    with assemble(tmp_path, yaml) as parts, pytest.raises(Refusal) as refused:
        parts.gate.run(request)
    assert refused.value.code == "fanout"
