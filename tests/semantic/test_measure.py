import pytest

from tests.semantic import bookshop
from tests.semantic.bookshop import CALLER, numbers
from tieout.errors import Refusal

DONE = "FROM sales s WHERE state = 'done'"
LINES = "FROM sale_lines l JOIN sales s ON s.id = l.sale_id WHERE state = 'done'"


@pytest.mark.parametrize(
    ("sql", "independent", "metrics"),
    [
        ("SELECT MEASURE(takings)", f"SELECT SUM(total) {DONE}", ["takings"]),
        (
            "SELECT x.till, measure(Takings) AS t FROM sales x WHERE till <> 'fair' GROUP BY x.till"
            " HAVING MEASURE(receipts) > 1 ORDER BY MEASURE(shoppers) DESC, MEASURE(takings) DESC",
            f"SELECT till, SUM(total) {DONE} AND till <> 'fair' GROUP BY 1"
            " ORDER BY COUNT(DISTINCT member_id) DESC, 2 DESC",
            [None, "takings"],
        ),
        (
            "SELECT 2 * MEASURE(net), MEASURE(return_rate) FROM sales",
            "SELECT 2 * (a - b), b / (a + b) FROM (SELECT SUM(total * (state = 'done')) a,"
            " SUM(total * (state = 'returned')) b FROM sales)",
            [None, "return_rate"],
        ),
        (
            "SELECT MEASURE(copies) FROM sale_lines WHERE id < 50",
            f"SELECT SUM(copies) {LINES} AND l.id < 50",
            ["copies"],
        ),
        (
            "SELECT m.id, MEASURE(receipts) FROM members m LEFT JOIN sales s ON s.member_id = m.id WHERE m.id = 8"
            " GROUP BY m.id",
            "SELECT 8, 0",
            [None, "receipts"],
        ),
        (
            "WITH t (k, v) AS (SELECT till, MEASURE(takings) FROM sales GROUP BY till) SELECT * FROM t WHERE k = 'web'",
            f"SELECT till, SUM(total) {DONE} AND till = 'web'",
            [None, "takings"],
        ),
        (
            "SELECT MEASURE(receipts) FROM sales UNION ALL SELECT MEASURE(titles) FROM books ORDER BY 1",
            f"SELECT 6 UNION ALL SELECT COUNT(*) {DONE}",
            [None],
        ),
        (
            "SELECT SUM(MEASURE(receipts)) OVER () FROM sales GROUP BY till LIMIT 1",
            f"SELECT COUNT(*) {DONE}",
            [None],
        ),
    ],
)
def test_measure_expands_to_the_definition(books, books_file, sql, independent, metrics):
    annotated = books.sql(sql)
    assert numbers(annotated.result) == [pytest.approx(list(row)) for row in books_file.run(independent)]
    assert [column.metric for column in annotated.metadata.columns] == metrics
    assert books.metrics.load(annotated.result.query_id, CALLER) == annotated
    assert "MEASURE" not in books.metrics.check_sql(sql, CALLER).sql.upper()


@pytest.mark.parametrize("books", ["sqlite"], indirect=True)
@pytest.mark.parametrize(
    ("sql", "code"),
    [
        ("SELECT MEASURE(taking) FROM sales", "unknown_metric"),
        ("SELECT MEASURE(takings, 1) FROM sales", "invalid_measure"),
        ("SELECT MEASURE(takings) FROM towns", "invalid_measure"),
        ("WITH sales AS (SELECT 1 AS total, 'done' AS state) SELECT MEASURE(takings) FROM sales", "invalid_measure"),
        ("SELECT MEASURE(takings) FROM sales a JOIN sales b ON a.id = b.id", "invalid_measure"),
        ("SELECT id FROM sales WHERE MEASURE(takings) > 1", "invalid_measure"),
        ("SELECT MAX(MEASURE(takings)) FROM sales", "invalid_measure"),
        ("SELECT MEASURE(takings) OVER () FROM sales", "invalid_measure"),
        ("SELECT MEASURE(basket) FROM sale_lines", "invalid_measure"),
        ("SELECT MEASURE(takings) FROM sales s JOIN sale_lines l ON l.sale_id = s.id", "fanout"),
        ("SELECT MEASURE(receipts) FROM sales s JOIN sale_lines l ON l.sale_id = s.id", "fanout"),
        ("SELECT MEASURE(receipts) FROM sales s WHERE s.id > 1 AND state = 'void'", "conflicting_filter"),
        ("UPDATE sales SET total = MEASURE(takings)", "not_read_only"),
    ],
)
def test_measure_is_refused_where_it_cannot_mean_the_metric(books, sql, code):
    with pytest.raises(Refusal) as refusal:
        books.sql(sql)
    assert refusal.value.code == code


@pytest.mark.parametrize("books", ["sqlite"], indirect=True)
@pytest.mark.parametrize(
    ("sql", "lookalikes", "evidence"),
    [
        ("SELECT 'MEASURE(takings)' AS said", (), ["sql"]),
        (
            "SELECT SUM(total) AS Takings, 1 AS net_sales, 2 AS 营业额 FROM sales",
            ("Takings", "net_sales", "营业额"),
            ["sql"],
        ),
        ("SELECT ROUND(v, 1) AS 营业额 FROM (SELECT MEASURE(takings) AS v FROM sales) AS t", (), ["takings"]),
        ("SELECT MEASURE(returned) AS takings FROM sales", ("takings",), ["returned", "sql"]),
        ("SELECT MEASURE(takings) * 2 AS takings FROM sales", ("takings",), ["takings", "sql"]),
        ("SELECT MEASURE(takings), MIN(total) FROM sales", (), ["takings", "sql"]),
    ],
)
def test_a_column_named_like_a_metric_is_not_taken_for_it(books, sql, lookalikes, evidence):
    annotated = books.sql(sql)
    assert (annotated.metadata.lookalikes, [item.name for item in annotated.metadata.evidence]) == (
        lookalikes,
        evidence,
    )
    assert books.metrics.load(annotated.result.query_id, CALLER) == annotated


def test_a_subquery_in_a_definition_cannot_capture_an_alias(open_shop):
    lined = "  lined: {sql: COUNT(sales.id), where: EXISTS (SELECT 1 FROM sale_lines l WHERE l.sale_id = sales.id)}\n"
    shop = open_shop(bookshop.YAML.replace("metrics:\n", f"metrics:\n{lined}"))
    assert shop.sql("SELECT MEASURE(lined) FROM sales s").result.rows == shop.rows("lined")
    with pytest.raises(Refusal, match="another alias"):
        shop.sql("SELECT MEASURE(lined) FROM sales l")


@pytest.mark.parametrize("books", ["sqlite"], indirect=True)
@pytest.mark.parametrize(
    "sql",
    [
        "SELECT 123 AS n",
        "SELECT * FROM sales LIMIT 3",
        "SELECT till, AVG(total) AS mean FROM sales WHERE total > 5 GROUP BY till ORDER BY mean DESC",
        "SELECT SUM(total) AS takings FROM sales",
        "SELECT till, SUM(total) AS takings FROM sales WHERE state = 'done' GROUP BY till",
    ],
)
def test_a_result_that_was_not_described_is_described_when_loaded(books, sql):
    described, quick = books.sql(sql), books.metrics.run_sql(sql, CALLER, "test", describe=False)
    assert quick.metadata.lookalikes == described.metadata.lookalikes
    assert books.metrics.load(quick.result.query_id, CALLER).metadata == described.metadata
