import pytest

from tests.gate.rentals import PROJECT, build
from tests.support.parts import assemble
from tieout.sql import QueryLineage, analyze


@pytest.fixture(scope="module")
def parts(servers, tmp_path_factory):
    database = build(servers.create("duckdb"))
    database.close()
    with assemble(tmp_path_factory.mktemp("lineage"), PROJECT.format(url=database.url)) as parts:
        yield parts


def lineage_of(parts, sql):
    syntax = parts.engine.syntax
    tree = syntax.parse(sql)
    first = QueryLineage(analyze(tree, parts.catalog, syntax)).outputs()[0]
    assert tree == syntax.parse(sql), "the tree was changed"
    return first


@pytest.mark.parametrize(
    ("sql", "origins"),
    [
        ("SELECT fare FROM TRIPS", {"trips.fare copied"}),
        ("WITH t(a) AS (SELECT fare FROM trips) SELECT * FROM (SELECT (t.a) AS b FROM t)", {"trips.fare copied"}),
        ("SELECT fare FROM trips UNION SELECT paid FROM payments", {"trips.fare copied", "payments.paid copied"}),
        ("SELECT CASE WHEN kind = 'day' THEN fare END FROM trips", {"trips.kind tested", "trips.fare copied"}),
        ("SELECT AVG(s) FROM (SELECT SUM(km * 2) s FROM legs GROUP BY trip_id)", {"legs.km computed avg sum"}),
        ("SELECT (SELECT MAX(km) FROM legs WHERE trip_id = t.id) FROM trips t", {"legs.km computed max"}),
        ("SELECT COUNT(*) FROM (SELECT 1 FROM trips)", {"trips computed count"}),
        ("SELECT SUM(1) FILTER (WHERE kind = 'day') FROM trips", {"trips computed sum", "trips.kind tested"}),
        ("SELECT RANK() OVER () FROM trips", {"trips computed"}),
        ("SELECT EXISTS (SELECT 1 FROM trips)", {"trips tested"}),
        ("SELECT part FROM trips, UNNEST(string_split(dock, ',')) u(part)", {"trips.dock computed"}),
        (
            "WITH RECURSIVE r(a, b) AS (SELECT id, seq FROM legs UNION ALL SELECT b, a FROM r) SELECT a FROM r",
            {"legs.id copied", "legs.seq copied"},
        ),
    ],
)
def test_a_value_is_traced_to_its_base_columns(parts, sql, origins):
    found = {
        " ".join([each.column.ref if each.column else each.source.table.name, each.use, *sorted(each.aggregates)])
        for each in lineage_of(parts, sql).origins
    }
    assert found == origins


@pytest.mark.parametrize(
    ("sql", "is_constant"),
    [
        ("SELECT 123456 AS total", True),
        ("WITH t AS (SELECT MAX(123456) AS a FROM trips) SELECT a + 1 FROM t UNION SELECT 7", True),
        ("SELECT COUNT(*) FROM (VALUES (1), (2)) v(a)", True),
        ("SELECT 5 UNION ALL SELECT COUNT(*) FROM trips", False),
        ("SELECT MEASURE(revenue) FROM trips", False),
        ("SELECT COUNT(*) FROM no_such_table", False),
    ],
)
def test_a_constant_depends_on_no_stored_data(parts, sql, is_constant):
    assert lineage_of(parts, sql).is_constant == is_constant


@pytest.mark.parametrize(
    ("sql", "ref"),
    [
        ("SELECT kind FROM trips JOIN no_such_table USING (x) WHERE y = 1", "trips.kind"),
        ("SELECT COALESCE(kind, 'none') FROM trips", None),
        ("SELECT id FROM trips, legs", None),
        ("SELECT passport FROM riders", None),
        ("SELECT salary FROM wages", None),
    ],
)
def test_a_value_is_a_base_column_only_if_it_is_known_to_be_nothing_else(parts, sql, ref):
    column = lineage_of(parts, sql).column
    assert (column and column.ref) == ref
