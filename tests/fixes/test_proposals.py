"""What may be proposed, and what its preview shows to whom."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fixes.depot import TO_ONLINE, Depot, refusal
from tieout.app.definitions.check import check_project
from tieout.project import Caller

LINES = (Path(__file__).parent / "refused.txt").read_text().splitlines()
REFUSED = [line.split(" | ") for line in LINES if line and not line.startswith("#")]


def test_what_is_refused_changes_and_files_nothing(each_depot):
    depot, before = each_depot, each_depot.table()
    for role, code, sql in REFUSED:
        refused = refusal(depot.propose, sql, getattr(depot, role))
        assert (refused.code, sql) == (code, sql), refused.message
    assert (depot.table(), depot.approvals.audit(depot.boss, 10)) == (before, [])


def test_a_preview_has_each_row_before_and_after_and_leaves_no_lock(each_depot):
    depot, before = each_depot, each_depot.table("customers")
    request = depot.propose("UPDATE customers AS c SET note = LOWER(c.name) WHERE c.id IN (1, 3) -- a remark")
    preview = request.preview
    assert (request.affected_rows, request.asked_by, request.words) == (2, "cleo", "please")
    assert "remark" not in request.sql
    assert [(row.before["note"], row.after["note"]) for row in preview.rows] == [(None, "ann"), (None, "tester")]
    assert preview.rows[0].after["phone"] == "138****1111"
    assert "rules" in preview.notes[0]
    assert "s3cret" not in request.model_dump_json()
    assert "token" not in request.model_dump_json()
    assert depot.table("customers") == before
    depot.sql("ALTER TABLE customers ADD COLUMN more INTEGER")


def test_rules_hide_no_rows_from_a_fix_but_a_role_does(each_depot):
    depot = each_depot
    depot.apply("DELETE FROM orders WHERE customer_id IN (SELECT id FROM customers WHERE is_test = 1)")
    depot.approve(depot.propose("DELETE FROM orders WHERE channel = 'shop'", depot.east))
    assert [row[0] for row in depot.table()] == [11, 12]


def test_an_approver_sees_as_their_own_role_does(each_depot):
    depot = each_depot
    eastern = depot.propose("UPDATE customers SET phone = '13500009999' WHERE id = 1")
    assert depot.approvals.get(eastern.id, depot.east).preview.rows[0].before["phone"] == "13800001111"
    assert depot.approvals.get(eastern.id, depot.boss).preview.rows[0].after["phone"] == "135****9999"
    for sql in (
        "UPDATE orders SET amount = 1 WHERE channel = 'shop'",
        "UPDATE customers SET region = 'W' WHERE id = 1",
        "UPDATE orders SET amount = (SELECT MAX(o.amount) FROM orders o WHERE o.id = 12) WHERE id = 10",
    ):
        request = depot.propose(sql)
        assert refusal(depot.approvals.get, request.id, depot.east).code == "not_found"
        assert refusal(depot.approve, request, depot.east).code == "not_found"
    assert [each.id for each in depot.approvals.find(depot.east, ["pending"], 10)] == [eastern.id]
    assert depot.approve(eastern, depot.east).status == "applied"


def test_a_value_that_was_typed_for_a_masked_column_is_masked_wherever_the_request_is_shown(each_depot):
    depot, sql = each_depot, "UPDATE customers SET phone = '13500009999', note = 'new' WHERE phone LIKE '1380%'"
    request = depot.approvals.propose(sql, "把1380开头的号码改成13500009999", depot.east)
    assert depot.approvals.get(request.id, depot.east).sql == sql
    seen = depot.approvals.get(request.id, depot.boss)
    assert seen.sql == "UPDATE customers SET phone = '****', note = 'new' WHERE phone LIKE '****'"
    assert seen.words == "把****开头的号码改成****"
    depot.approvals.edit(request.id, depot.boss, "UPDATE customers SET note = 'new' WHERE id = 1")
    listed = *depot.approvals.find(depot.boss, ["pending"], 9), *depot.approvals.audit(depot.boss, 9)
    assert ["13500009999" in each.model_dump_json() for each in listed] == [False] * 3


def test_a_personal_value_in_an_open_column_is_masked_in_the_preview_and_not_taken_apart(depot):
    depot.sql("UPDATE customers SET note = 'ask ada.lund@example.com' WHERE id = 1")
    [change] = depot.propose("UPDATE customers SET note = NULL WHERE id = 1").preview.rows
    assert (change.before["note"], change.after["note"]) == ("ask ****", None)
    assert (
        refusal(depot.propose, "UPDATE customers SET note = SUBSTR(note, 1, 12) WHERE id = 1").code == "masked_column"
    )


def test_a_masked_value_in_a_reason_is_masked_whether_it_comes_from_the_sql_or_from_the_rows(depot):
    reason = "Not 135 0000 9999, nor 13800001111: see order 10."
    rejected = depot.propose("UPDATE customers SET phone = '13500009999' WHERE id = 1")
    depot.approvals.reject(rejected.id, depot.east, reason)
    undo = depot.approvals.undo(depot.apply("UPDATE customers SET note = 'x' WHERE id = 1").id, depot.east, reason)
    assert depot.approvals.get(rejected.id, depot.clerk).reason == "Not ****, nor ****: see order 10."
    assert depot.approvals.get(undo.id, depot.boss).words == "Not ****, nor ****: see order 10."
    assert depot.approvals.get(rejected.id, depot.east).reason == reason
    listed = *depot.approvals.find(depot.boss, ["pending", "rejected"], 9), *depot.approvals.audit(depot.boss, 99)
    assert not [each for each in listed if "13800001111" in each.model_dump_json()]


def test_stars_confirm_no_guess_to_the_one_who_made_it(depot):
    depot.sql("UPDATE customers SET phone = 'Secret' WHERE id = 1")
    request = depot.propose("UPDATE customers SET note = 'x' WHERE id = 1")
    assert depot.approvals.reject(request.id, depot.boss, "secret or other?").reason == "secret or other?"
    assert depot.approvals.get(request.id, depot.clerk).reason == "**** or other?"


@pytest.mark.parametrize(
    "condition",
    [
        "id IN (SELECT id FROM customers WHERE phone IN ('13800001111', 'x') AND name = 'Ann')",
        "'13800001111' = (SELECT MAX(phone) FROM customers WHERE name = 'Ann')",
        "id IN (SELECT id FROM (SELECT id, TRIM(phone) AS p FROM customers) WHERE p = 13800001111)",
        "id IN (SELECT id FROM customers WHERE CASE phone WHEN '13800001111' THEN 1 END AND name = 'Ann')",
    ],
)
def test_so_is_one_in_a_read_that_waits(depot, condition):
    asked = {"sql": f"SELECT pay FROM salaries WHERE grade <> 'master' AND {condition}", "purpose": "13800001111's pay"}
    seen = depot.approvals.get(depot.service.call("execute_sql", asked, depot.east)["approval"]["id"], depot.boss)
    assert (seen.words, "13800001111" in seen.sql, "grade <> 'master'" in seen.sql) == ("****'s pay", False, True)


def test_an_edit_never_writes_the_stars_that_it_was_shown(depot):
    request = depot.propose("UPDATE customers SET phone = '13500009999' WHERE id = 1")
    shown = depot.approvals.get(request.id, depot.boss).sql
    assert refusal(depot.approvals.edit, request.id, depot.boss, f"{shown} OR id = 4").code == "masked_column"
    depot.approve(depot.approvals.edit(request.id, depot.boss, shown))
    assert depot.table("customers")[0][2] == "13500009999"


def test_today_is_the_same_day_in_a_fix(each_depot):
    depot = each_depot.reopen(now="2026-01-01T07:30")
    request = depot.propose("UPDATE customers SET note = CURRENT_DATE WHERE id = 1")
    assert request.preview.rows[0].after["note"] == "2026-01-01"


@pytest.mark.parametrize("each_depot", ["mariadb"], indirect=True)
def test_a_time_that_would_be_stored_an_hour_off_is_refused(each_depot):
    each_depot.sql("ALTER TABLE orders ADD (zoned TIMESTAMP NULL, plain DATETIME)")
    depot = each_depot.edit("Asia/Shanghai", "America/New_York")
    for assignment in ("zoned = '2026-07-01'", "zoned = plain", "plain = zoned"):
        assert "an hour off" in refusal(depot.propose, f"UPDATE orders SET {assignment} WHERE id = 10").message
    assert depot.apply("UPDATE orders SET zoned = NOW(), plain = '2026-07-01' WHERE id = 10").status == "applied"


def test_only_askers_and_approvers_see_a_request(depot):
    request, stranger = depot.propose(), depot.service.project.caller("sam", "clerk")
    assert refusal(depot.approvals.get, request.id, stranger).code == "not_found"
    assert depot.approvals.find(stranger, ["pending"], 10) == []
    assert refusal(depot.approvals.audit, depot.clerk, 10).code == "not_permitted"


def test_a_role_that_sees_a_secret_may_fix_it_in_place(depot):
    depot.approve(depot.propose("UPDATE customers SET phone = SUBSTR(phone, 2) WHERE phone LIKE '138%'", depot.east))
    assert depot.table("customers")[0][2] == "3800001111"


def test_the_limits_of_writes(depot):
    depot.sql("CREATE TABLE log (line TEXT)")
    depot.open("log", max_rows=2)
    assert depot.propose("DELETE FROM orders WHERE id < 12").affected_rows == 2
    assert refusal(depot.propose, "DELETE FROM orders WHERE id < 13").code == "too_many_rows"
    assert "primary key" in refusal(depot.propose, "DELETE FROM log WHERE line = ''").message
    assert "primary key" in check_project(depot.folder).errors[0].message
    assert refusal(depot.propose, TO_ONLINE, Caller("sam")).code == "not_permitted"
    assert refusal(depot.edit("  - orders\n", "").propose).code == "table_not_allowed"


def test_the_tool_is_offered_only_where_configured_and_permitted(depot):
    def offered(caller):
        return {tool.name: tool.read_only for tool in depot.service.tools.offered_to(caller)}

    assert offered(depot.clerk)["propose_fix"] is False
    assert "propose_fix" not in offered(Caller("sam"))
    first, again = (depot.service.call("propose_fix", {"sql": TO_ONLINE}, depot.clerk) for _ in range(2))
    assert (first["status"], first["approval"]["id"]) == ("pending_approval", again["approval"]["id"])

    text = (depot.folder / "tieout.yaml").read_text()
    depot.edit(text[text.index("writes:") :], "")
    assert "propose_fix" not in offered(depot.clerk)
    assert refusal(depot.propose).code == "writes_off"


def test_check_says_where_an_engine_takes_no_writes(servers, tmp_path):
    database = servers.create("duckdb")
    database.run("CREATE TABLE t (id INTEGER PRIMARY KEY)")
    database.close()
    (tmp_path / "tieout.yaml").write_text(
        f"database: {database.url}\nwrites: {{database: '{database.url}', tables: [t]}}"
    )
    assert [problem.code for problem in check_project(tmp_path).errors] == ["writes_unsupported"]


def test_a_fix_does_what_its_statement_would_and_undo_takes_it_back(servers, tmp_path):
    values = st.sampled_from(["amount + id", "-id * -1.5", "'7'", "NULL", "CASE WHEN id > 11 THEN 0 ELSE amount END"])
    terms = st.sampled_from(["id >= 11", "NOT channel = 'shop'", "customer_id IN (1, 3)", "amount BETWEEN 1 AND 70"])
    conditions = st.recursive(
        terms, lambda each: st.tuples(each, st.sampled_from([" OR ", " AND "]), each).map("".join)
    )
    verbs = st.just("DELETE FROM orders") | values.map("UPDATE orders SET amount = {}".format)

    with Depot(servers.create("sqlite"), tmp_path) as depot:
        before = depot.table()

        @settings(max_examples=25)
        @given(verbs, conditions)
        def holds(verb, condition):
            if depot.sql(f"SELECT 1 FROM orders WHERE {condition}"):
                depot.sql("BEGIN")
                depot.sql(f"{verb} WHERE {condition}")
                expected = depot.table()
                depot.sql("ROLLBACK")
                applied = depot.apply(f"{verb} WHERE {condition}")
                assert depot.table() == expected
                depot.undo(applied)
                assert depot.table() == before

        holds()


@pytest.mark.parametrize("each_depot", ["postgres", "mariadb"], indirect=True)
def test_a_filter_that_fails_on_another_roles_row_does_not_quote_it(each_depot):
    depot = each_depot.edit("region = 'E'", "CAST(name AS DECIMAL) > 0")
    assert "Bo" not in refusal(depot.propose, "UPDATE customers SET note = 'x' WHERE id = 2", depot.east).message
    request = depot.propose("UPDATE customers SET note = 'x' WHERE id = 2")
    assert refusal(depot.approvals.get, request.id, depot.east).code == "not_found"
