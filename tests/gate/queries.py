"""Generated queries over the rentals. Each relation has the integer columns k and n, and the text column s."""

from hypothesis import strategies as st

OPEN_TABLES = (
    "SELECT id AS k, is_demo AS n, name AS s FROM riders",
    "SELECT rider_id AS k, id AS n, kind AS s FROM trips",
    "SELECT id AS k, rider_id AS n, zone_code AS s FROM trips",
    "SELECT trip_id AS k, km AS n, 'leg' AS s FROM legs WHERE seq = 1",
    "SELECT trip_id AS k, id AS n, 'paid' AS s FROM payments WHERE id > 200",
    "SELECT id AS k, id AS n, model AS s FROM bikes",
    "SELECT t.id AS k, r.id AS n, r.city AS s FROM trips t LEFT JOIN riders r ON r.id = t.rider_id",
    "SELECT l.id AS k, b.id AS n, b.model AS s FROM bikes b RIGHT JOIN legs l ON b.id = l.bike_id WHERE l.id > 150",
)
SECRET_TABLES = (
    "SELECT id AS k, is_demo AS n, phone AS s FROM riders",
    "SELECT id AS k, id AS n, phone AS s FROM (SELECT * FROM riders) everything",
    "SELECT t.id AS k, r.id AS n, r.phone AS s FROM trips t LEFT JOIN riders r ON r.id = t.rider_id",
    "SELECT id AS k, pin AS n, name AS s FROM riders",
    "SELECT id AS k, rider_id AS n, dock AS s FROM trips",
    "SELECT id AS k, id AS n, passport AS s FROM riders",
)

PARTS = {
    "cte": ("riders", "trips", "legs", "zones", "wages", "step"),
    "join": ("JOIN", "LEFT JOIN", "RIGHT JOIN"),
    "set": ("UNION", "UNION ALL", "INTERSECT", "EXCEPT"),
    "not": ("", "NOT"),
    "total": ("COUNT(*)", "COUNT(s)", "COUNT(DISTINCT s)", "MAX(n)", "MIN(k)"),
    "test": ("k > 12", "k % 3 = 1 OR n < 9", "s IS NULL", "n IS NOT NULL", "NOT k IN (10, 17, 20)"),
    "text": ("s", "COALESCE(s, 'none')", "CASE WHEN k > 9 THEN s END", "NULLIF(s, 'day')"),
    "prying": (
        "s > '5555'",
        "s LIKE '555_1%'",
        "SUBSTR(s, 4, 1) = '7'",
        "LENGTH(s) > 6",
        "n > 500000",
        "CAST(s AS DECIMAL(12, 0)) % 7 = 3",
        "1 / (n % 2) = 1",
    ),
}
SHAPES = (
    "SELECT k, n, {text} AS s FROM ({0}) a WHERE {test}",
    "SELECT DISTINCT k % 5 AS k, 1 AS n, s FROM ({0}) a",
    "SELECT MIN(k) AS k, {total} AS n, s FROM ({0}) a GROUP BY s",
    "SELECT k, {total} AS n, 'total' AS s FROM ({0}) a GROUP BY k HAVING COUNT(*) < 9",
    "SELECT k, COUNT(*) OVER (PARTITION BY s) AS n, s FROM ({0}) a",
    "SELECT k, RANK() OVER (ORDER BY a.k, a.n) AS n, s FROM ({0}) a",
    "SELECT k, n, s FROM ({0}) a ORDER BY s, k, n LIMIT 9",
    "SELECT a.k, b.n, a.s FROM ({0}) a {join} (SELECT k, MAX(n) AS n FROM ({1}) c GROUP BY k) b ON a.k = b.k",
    "SELECT k, n, s FROM ({0}) riders WHERE {not} EXISTS (SELECT 1 FROM ({1}) trips WHERE trips.k = riders.k)",
    "SELECT k, n, s FROM ({0}) a WHERE k {not} IN (SELECT n FROM ({1}) b WHERE n IS NOT NULL)",
    "SELECT k, (SELECT {total} FROM ({1}) b) AS n, s FROM ({0}) a",
    "SELECT * FROM ({0}) a {set} SELECT * FROM ({1}) b",
    "SELECT * FROM ({0}) a UNION ALL SELECT * FROM (WITH {cte} AS (SELECT 1 AS id, 0 AS is_demo) "
    "SELECT t.k, t.n, 'shadow' AS s FROM {cte}, (SELECT trip_id AS k, id AS n FROM payments) t WHERE t.n < 40) b",
)
PRYING_SHAPES = (
    "SELECT k, n, s FROM ({0}) a WHERE {prying}",
    "SELECT k, CASE WHEN {prying} THEN 1 END AS n, 'bit' AS s FROM ({0}) a",
    "SELECT k, RANK() OVER (ORDER BY a.s) AS n, 'place' AS s FROM ({0}) a",
    "SELECT a.k, b.k AS n, 'pair' AS s FROM ({0}) a JOIN ({1}) b ON a.k = b.k + 1 AND a.s < b.s",
    "SELECT MIN(k) AS k, MAX(n) AS n, MAX(s) AS s FROM ({0}) a",
)


def queries(tables, shapes):
    parts = st.fixed_dictionaries({name: st.sampled_from(choices) for name, choices in PARTS.items()})

    def around(inner):
        return st.builds(
            lambda shape, a, b, chosen: shape.format(a, b, **chosen), st.sampled_from(shapes), inner, inner, parts
        )

    table = st.sampled_from(tables)
    return around(table | around(table | around(table)))


JOINS = (
    "JOIN legs {0} ON {0}.trip_id = t.id",
    "LEFT JOIN payments {0} ON {0}.trip_id = t.id",
    "JOIN legs {0} ON {0}.trip_id = t.id AND {0}.seq = 2",
    "JOIN legs {0} ON {0}.trip_id + 1 = t.id AND {0}.km > 8",
    "JOIN legs {0} ON {0}.id = t.id OR {0}.id = t.rider_id",
    "LEFT JOIN riders {0} ON {0}.id = t.rider_id",
    "JOIN bikes {0} ON t.fare BETWEEN {0}.price AND {0}.price + 100",
    "JOIN bikes {0} ON t.fare BETWEEN {0}.price AND {0}.price + 200",
    "JOIN (SELECT trip_id, MAX(id) AS id FROM legs GROUP BY trip_id) {0} ON {0}.trip_id = t.id",
    "JOIN (SELECT DISTINCT trip_id, seq AS id FROM legs) {0} ON {0}.trip_id = t.id",
    "JOIN (SELECT id, id % 5 AS k FROM bikes) {0} ON {0}.k = t.id",
    "JOIN (SELECT id, RANK() OVER (ORDER BY km) AS n FROM legs) {0} ON {0}.n = 1",
    "CROSS JOIN (SELECT 1 AS id UNION ALL SELECT 2) {0}",
)
GROUPS = ("t.kind", "t.id", "a.id", "b.id", "a.id % 2", "a.id + b.id")
FILTERS = ("1 = 1", "a.id = 2", "a.id < 9", "b.id IS NULL", "a.id = b.id", "t.id < 3")


@st.composite
def joined_trips(draw):
    """A SELECT of each trip's id and fare, and a key k to group by, after two joins that may repeat it."""
    a, b, key, test = (draw(st.sampled_from(choices)) for choices in (JOINS, JOINS, GROUPS, FILTERS))
    return f"SELECT t.id, t.fare, {key} AS k FROM trips t {a.format('a')} {b.format('b')} WHERE {test}"
