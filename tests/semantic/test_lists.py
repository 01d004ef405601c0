import pytest

from tests.semantic.bookshop import CALLER, TODAY
from tieout.errors import Refusal
from tieout.semantic import ListQuery

ONLINE = {"column": "sales.till", "values": ["online"]}
LARGEST = {"column": "sales.total"}
SINCE = {"start": "2024-01-01"}
LISTS = [
    ({"table": "sales", "limit": 4}, "ORDER BY sold_at DESC NULLS LAST, s.id LIMIT 4"),
    ({"table": "sales", "filters": [ONLINE], "order": LARGEST}, "WHERE till = 'web' ORDER BY total DESC, s.id"),
    (
        {"table": "Sales", "order": LARGEST | {"descending": False}, "limit": 3},
        "WHERE total IS NOT NULL ORDER BY total, s.id LIMIT 3",
    ),
    (
        {"table": "sales", "metric": "takings", "period": SINCE, "segments": ["big"]},
        "WHERE state = 'done' AND sold_at >= '2024' || '-01-01' AND total >= 60 ORDER BY sold_at DESC, s.id",
    ),
    (
        {"table": "sales", "metric": "net", "filters": [{"column": "towns.name", "values": ["Hills"]}]},
        "JOIN members m ON m.id = member_id JOIN towns t ON t.code = town_code"
        " WHERE t.name IN ('Aue', 'Suhl') AND state IN ('done', 'returned') ORDER BY sold_at DESC NULLS LAST, s.id",
    ),
]


def run(books, **asked):
    return books.metrics.run(ListQuery(**asked), CALLER, TODAY, "test")


@pytest.mark.parametrize(("asked", "clauses"), LISTS)
def test_a_list_has_the_records_of_independent_sql(books, books_file, asked, clauses):
    listed = run(books, **asked)
    expected = [row[0] for row in books_file.run(f"SELECT s.id FROM sales s {clauses}")]
    assert expected
    assert [row[listed.result.columns.index("id")] for row in listed.result.rows] == expected
    assert books.metrics.load(listed.result.query_id, CALLER) == listed


def test_a_list_shows_names_for_keys_and_keeps_protections(books):
    result = run(books, table="members", limit=2).result
    assert result.columns == ("name", "id", "towns", "level", "phone", "joined_at")
    assert result.masked == ("phone",)
    assert run(books, table="sales", columns=["towns.name", "sales.till"], limit=1).result.columns == ("towns", "till")


@pytest.mark.parametrize("books", ["sqlite"], indirect=True)
@pytest.mark.parametrize(
    ("asked", "code"),
    [
        ({"table": "books", "period": SINCE}, "no_time_column"),
        ({"table": "books", "metric": "takings"}, "invalid_query"),
        ({"table": "members", "filters": [ONLINE]}, "cannot_cut"),
        ({"table": "members", "order": {"column": "members.phone"}}, "masked_column"),
        ({"table": "members", "filters": [{"column": "members.phone", "values": ["1"]}]}, "masked_column"),
        ({"table": "members", "columns": ["members.pin"]}, "unknown_column"),
        ({"table": "visits"}, "time_range_required"),
    ],
)
def test_lists_that_are_refused(books, asked, code):
    with pytest.raises(Refusal) as refusal:
        books.metrics.check(ListQuery(**asked), CALLER, TODAY)
    assert refusal.value.code == code


def test_a_tie_at_the_limit_is_noted(books):
    order = {"column": "sale_lines.copies"}
    assert run(books, table="sale_lines", order=order, limit=2).metadata.tied_at_limit
    assert not run(books, table="books", order={"column": "books.price"}, limit=2).metadata.tied_at_limit


def test_a_ranked_list_keeps_its_masks(books):
    result = run(books, table="members", order={"column": "members.id"}, limit=1).result
    assert result.masked == ("phone",)
    assert "*" in result.rows[0][result.columns.index("phone")]
