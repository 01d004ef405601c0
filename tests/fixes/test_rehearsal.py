"""A fix whose undo the database would refuse is irreversible."""

import pytest

from tests.fixes.depot import refusal

TABLE = "CREATE TABLE parcels (id INTEGER PRIMARY KEY, value {})"
ORPHAN = "INSERT INTO parcels VALUES (1, 99), (2, 1)"
NOT_VALID = "ALTER TABLE parcels ADD {} NOT VALID"
DEFERRED = "REFERENCES customers (id) DEFERRABLE INITIALLY DEFERRED"
EMPTY_ENUM = ("SET sql_mode = ''", TABLE.format("ENUM('1', '2')"), "INSERT INTO parcels VALUES (1, 'x'), (2, '1')")
BROKEN = [
    ("sqlite", (TABLE.format("INTEGER REFERENCES customers (id)"), ORPHAN)),
    ("sqlite", (TABLE.format(f"INTEGER {DEFERRED}"), ORPHAN)),
    ("sqlite", ("PRAGMA ignore_check_constraints = ON", TABLE.format("INTEGER CHECK (value < 9)"), ORPHAN)),
    ("postgres", (TABLE.format("INTEGER"), ORPHAN, NOT_VALID.format("CHECK (value < 9)"))),
    ("postgres", (TABLE.format("INTEGER"), ORPHAN, NOT_VALID.format(f"FOREIGN KEY (value) {DEFERRED}"))),
    ("mariadb", EMPTY_ENUM),
    ("mysql", EMPTY_ENUM),
]


@pytest.mark.parametrize(("each_depot", "setup"), BROKEN, indirect=["each_depot"])
def test_rows_that_already_break_a_constraint_cannot_be_put_back(each_depot, setup):
    depot = each_depot
    for statement in setup:
        depot.sql(statement)
    before = depot.open("parcels").table("parcels")
    for sql in ("UPDATE parcels SET value = '2' WHERE id = 1", "DELETE FROM parcels WHERE id = 1"):
        assert refusal(depot.propose, sql).code == "irreversible"
    assert depot.undo(depot.apply("UPDATE parcels SET value = '2' WHERE id = 2")).status == "applied"
    assert depot.table("parcels") == before

    request = depot.open("parcels", allow_irreversible=True).propose("DELETE FROM parcels WHERE id = 1")
    assert [effect.kind for effect in request.preview.effects] == ["undo_fails"]
    assert depot.approve(request).status == "applied"
    assert refusal(depot.undo, request).code == "irreversible"
    assert depot.table("parcels") == before[1:]


@pytest.mark.parametrize("each_depot", ["postgres"], indirect=True)
def test_a_constraint_that_is_added_after_the_preview_makes_it_stale(each_depot):
    depot = each_depot
    before, request = depot.table(), depot.propose("UPDATE orders SET amount = 5 WHERE id = 10")
    depot.sql("ALTER TABLE orders ADD CHECK (amount < 80) NOT VALID")
    assert refusal(depot.approve, request).code == "conflict"
    assert (depot.status(request), depot.table()) == ("stale", before)
