"""The examples in tables.md."""

from contextlib import closing

from tests.docs.pages import blocks
from tests.semantic.bookshop import Shop
from tests.semantic.test_join_kinds import ROWS, load


def test_the_examples_make_one_working_project(servers, tmp_path):
    yaml = "\n".join(blocks("docs/tables.md", "yaml")).replace("  trips:\n", "  trips:\n    time: left_at\n")
    yaml += "\ntables: {grades: {}}\nmetrics: {voyages: {sql: COUNT(trips.id)}}"
    with closing(Shop(tmp_path, load(servers.create("sqlite")), yaml)) as shop:
        rows = shop.rows("voyages", group_by=["origins.hub", "destinations.code", "grades.grade"], grain="year")
    assert sum(row[-1] for row in rows) == len(ROWS["trips"])
