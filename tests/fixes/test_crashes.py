"""kill -9 after each step from the approval to the record of success."""

import pytest

from tests.fixes.crash import is_killed_approving

RAISE = "UPDATE orders SET amount = amount + 1 WHERE customer_id = 1"
REHEARSAL = [f"rehearsal {number}" for number in range(1, 10)]
STEPS = ("approved", *REHEARSAL, "locked", "applying", "first row", "second row", "read back", "committed", "applied")


def test_the_table_is_as_before_or_as_approved_and_the_fix_is_then_written_once(each_depot):
    depot = each_depot
    for number, step in enumerate(STEPS, 1):
        request, before = depot.propose(RAISE), depot.table()
        after = [(*row[:3], row[3] + (row[1] == 1)) for row in before]
        assert is_killed_approving(depot.folder, request.id, number), step
        assert depot.table() == (after if step in ("committed", "applied") else before), step
        depot.service.follow_ups.run_now()
        trail = depot.trail(request)
        assert (depot.table(), trail[-1], trail.count("applied")) == (after, "applied", 1), step
    assert not is_killed_approving(depot.folder, depot.propose(RAISE).id, len(STEPS) + 1)


@pytest.mark.parametrize(
    ("step", "rows", "status"),
    [
        ("approved", "id = 11", "stale"),
        ("first row", "id = 11", "stale"),
        ("committed", "id = 11", "applied"),
        ("committed", "id > 0", "uncertain"),
    ],
)
def test_rows_that_change_after_a_crash_are_not_written_and_the_rest_tell_what_happened(depot, step, rows, status):
    request = depot.propose(RAISE)
    assert is_killed_approving(depot.folder, request.id, STEPS.index(step) + 1)
    depot.sql(f"UPDATE orders SET amount = 7 WHERE {rows}")
    drifted = depot.table()
    depot.service.follow_ups.run_now()
    assert (depot.table(), depot.trail(request)[-1]) == (drifted, status)
