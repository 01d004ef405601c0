"""Approving, editing, rejecting and undoing, also when rows change or people race."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from threading import Barrier

import pytest
from sqlalchemy import text
from sqlalchemy.exc import DBAPIError

from tests.fixes.depot import refusal
from tests.support.server import eventually
from tieout.errors import Refusal, Unavailable

RAISE = "UPDATE orders SET amount = amount + 1 WHERE customer_id = 1"


def amounts(depot):
    return [row[3] for row in depot.table()]


def test_a_fix_is_written_once_when_enough_people_have_approved(each_depot):
    depot = each_depot.open(quorum=2)
    request = depot.propose(RAISE)
    assert [depot.approve(request).status for _ in range(2)] == ["pending", "pending"]
    assert amounts(depot) == [100, 50, 70, 1]
    assert [depot.approve(request, depot.other_boss).status for _ in range(2)] == ["applied", "applied"]
    assert amounts(depot) == [101, 51, 70, 1]
    assert depot.trail(request) == ["requested", "approved", "approved", "applying", "applied"]


def test_an_edit_gives_a_new_preview_and_voids_approvals(each_depot):
    depot = each_depot.open(quorum=2)
    depot.approve(first := depot.propose(RAISE), depot.east)
    edited = depot.approvals.edit(first.id, depot.other_boss, "UPDATE orders SET amount = 5 WHERE id = 11")
    assert (edited.revision, edited.approved_by, edited.affected_rows) == (2, (), 1)
    assert "edited" in refusal(depot.approve, first).message
    assert refusal(depot.approve, edited, depot.other_boss).code == "not_permitted"
    assert [depot.approve(edited, caller).status for caller in (depot.boss, depot.east)] == ["pending", "applied"]
    assert amounts(depot) == [100, 5, 70, 1]


def test_an_edit_stays_within_the_askers_role(depot):
    request = depot.propose(RAISE, depot.east)
    assert (
        refusal(depot.approvals.edit, request.id, depot.boss, "DELETE FROM orders WHERE id = 12").code
        == "not_permitted"
    )


def test_a_rejection_is_final(each_depot):
    depot = each_depot
    request = depot.propose(RAISE)
    assert refusal(depot.approvals.reject, request.id, depot.boss, " ").code == "bad_request"
    depot.approvals.reject(request.id, depot.boss, "No.")
    assert refusal(depot.approve, request, depot.other_boss).code == "conflict"
    told = depot.service.call("get_approval", {"id": request.id}, depot.clerk)
    assert (told["status"], told["approval"]["reason"], amounts(depot)) == ("rejected", "No.", [100, 50, 70, 1])


def test_only_the_operator_approves_their_own_request_and_counts_once(depot):
    depot.open(quorum=2)
    request = depot.propose(RAISE, depot.boss)
    assert refusal(depot.approve, request).code == "not_permitted"
    assert refusal(depot.approve, request, replace(depot.east, user="bob")).code == "not_permitted"
    assert refusal(depot.approve, request, depot.clerk).code == "not_found"
    for name in ("bob", "alias"):
        assert depot.approve(request, replace(depot.boss, user=name, at_terminal=True)).approved_by == ("bob",)


def test_a_request_expires(depot):
    request = depot.open(approvals={"expire_hours": 1e-5}).propose()
    eventually(lambda: depot.approvals.get(request.id, depot.boss).status == "expired")
    assert refusal(depot.approve, request).code == "conflict"
    assert depot.trail(request) == ["requested", "expired"]


def test_changed_rows_need_a_new_preview(each_depot):
    depot = each_depot
    for drift in (
        "UPDATE orders SET channel = 'SHOP' WHERE id = 10",
        "UPDATE orders SET channel = 'SHOP ' WHERE id = 10",
        "ALTER TABLE orders ADD COLUMN more INTEGER",
        "DELETE FROM orders WHERE id = 11",
    ):
        request = depot.propose(RAISE)
        depot.sql(drift)
        drifted = depot.table()
        assert "changed" in refusal(depot.approve, request).message
        assert (depot.status(request), depot.table()) == ("stale", drifted)
    assert depot.approve(depot.approvals.edit(request.id, depot.boss)).status == "applied"
    assert amounts(depot) == [101, 70, 1]


def test_rows_that_come_to_match_later_are_left_alone(each_depot):
    request = each_depot.propose(RAISE)
    each_depot.database.insert("orders", [(14, 1, "shop", 9)])
    each_depot.approve(request)
    assert amounts(each_depot) == [101, 51, 70, 1, 9]


def test_a_write_that_the_database_refuses_is_rolled_back_whole(each_depot):
    depot = each_depot
    request = depot.propose("UPDATE orders SET amount = amount - 60 WHERE customer_id = 1")
    assert refusal(depot.approve, request).code == "write_failed"
    assert (depot.trail(request)[-1], amounts(depot)) == ("failed", [100, 50, 70, 1])
    assert depot.apply(RAISE).status == "applied"


def test_a_table_that_is_no_longer_listed_is_not_written(depot):
    request = depot.propose(RAISE)
    assert refusal(depot.edit("  - orders\n", "").approve, request).code == "write_failed"
    assert amounts(depot) == [100, 50, 70, 1]


def test_a_running_service_writes_where_the_project_file_now_says(depot, tmp_path):
    approvals, before, file = depot.approvals, depot.table(), depot.folder / "tieout.yaml"
    request = depot.propose(RAISE)
    primary = shutil.copy(depot.database.url.partition(":///")[2], tmp_path / "primary.sqlite")
    file.write_text(f"sqlite:///{primary}".join(file.read_text().rsplit(depot.database.url, 1)))
    eventually(lambda: "primary" in approvals.project.writes.database.get_secret_value())
    assert (depot.approve(request).status, depot.table()) == ("applied", before)


def test_a_write_that_cannot_get_its_locks_is_made_later(each_depot):
    depot = each_depot
    request = depot.propose(RAISE)
    depot.sql("BEGIN")
    depot.sql("UPDATE orders SET amount = 0 WHERE id = 11")
    with pytest.raises(Unavailable, match="is approved"):
        depot.edit("timezone:", "limits: {timeout_s: 0.5}\ntimezone:").approve(request)
    depot.sql("ROLLBACK")
    depot.open().service.follow_ups.run_now()
    assert (depot.status(request), amounts(depot)) == ("applied", [101, 51, 70, 1])


def test_racing_approvers_write_once(each_depot):
    depot = each_depot
    desks = [depot.reopen().service for _ in range(4)]

    def race(request):
        def run(number):
            barrier.wait()
            with suppress(Refusal):
                desks[number].approvals.approve(request.id, replace(depot.boss, user=f"boss{number % 2}"), 1)
            desks[number].follow_ups.run_now()

        barrier = Barrier(len(desks))
        with ThreadPoolExecutor(len(desks)) as pool:
            list(pool.map(run, range(len(desks))))
        trail = depot.trail(request)
        assert (trail.count("approved"), trail.count("applied"), trail[-1]) == (1, 1, "applied")

    race(depot.propose(RAISE))
    race(deletion := depot.propose("DELETE FROM orders WHERE id > 10"))
    race(depot.approvals.undo(deletion.id, depot.clerk))
    assert amounts(depot) == [101, 51, 70, 1]


def test_undo_takes_an_approval_and_restores_hidden_columns(each_depot):
    depot, before = each_depot, each_depot.table("customers")
    applied = depot.apply("DELETE FROM customers WHERE id = 4")
    undo = depot.approvals.undo(applied.id, depot.clerk)
    assert (undo.preview.rows[0].before, undo.preview.rows[0].after["name"]) == (None, "Di")
    assert "s3cret" not in undo.model_dump_json()
    assert len(depot.table("customers")) == 3
    depot.approve(undo)
    assert (depot.table("customers"), depot.status(applied)) == (before, "undone")
    assert refusal(depot.undo, applied).code == "conflict"


def test_undo_refuses_rows_that_have_changed_since(each_depot):
    depot = each_depot
    applied = depot.apply(RAISE)
    undo = depot.approvals.undo(applied.id, depot.clerk)
    depot.sql("UPDATE orders SET channel = 'phone' WHERE id = 11")
    assert refusal(depot.approve, undo).code == "conflict"
    assert refusal(depot.undo, applied).code == "conflict"
    assert (amounts(depot), depot.status(applied)) == ([101, 51, 70, 1], "applied")


def test_an_admin_with_a_row_filter_is_not_told_what_was_asked_of_other_rows(depot):
    depot.propose(RAISE)
    depot.propose("DELETE FROM orders WHERE id = 12")
    events = depot.approvals.audit(replace(depot.east, can=depot.boss.can), 10)
    assert [(event.words, event.sql, event.affected_rows) for event in events] == [("", "", 1), ("please", RAISE, 2)]


@pytest.mark.parametrize("state", ["sqlite", "postgres"])
def test_the_state_database_itself_keeps_the_audit_trail_append_only(depot, servers, state):
    if state == "postgres":
        depot.reopen(state_url=servers.create(state).url)
    applied = depot.apply()
    own = "TRUNCATE audit" if state == "postgres" else "REPLACE INTO audit VALUES (1, '', '')"
    for statement in ("DELETE FROM audit", "UPDATE audit SET event = ''", own):
        with closing(depot.service.store.database.connect()) as connection, pytest.raises(DBAPIError, match="append"):
            connection.execute(text(statement))
    events = depot.approvals.audit(depot.boss, 10)
    assert [(event.action, event.user, event.affected_rows) for event in reversed(events)] == [
        ("requested", "cleo", 1),
        ("approved", "bob", 1),
        ("applying", None, 1),
        ("applied", None, 1),
    ]
    assert {event.approval_id for event in events} == {applied.id}


def test_an_approver_who_gives_up_waiting_for_a_workers_write_is_told_that_it_was_made(depot, monkeypatch):
    approvals, elsewhere = depot.approvals, depot.reopen().service

    def outwaited(record):
        elsewhere.follow_ups.run_now()
        raise Unavailable("database_error", "The database is locked.")

    monkeypatch.setattr(approvals, "apply", outwaited)
    assert approvals.approve(depot.propose(RAISE).id, depot.boss, 1).status == "applied"
