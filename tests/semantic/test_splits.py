"""Amounts that are kept apart by a column, and figures that wait for an answer."""

from contextlib import nullcontext
from dataclasses import replace

import pytest

from tests.support.scripted import ScriptedModel, sql_plan
from tieout.app import Service
from tieout.errors import Refusal, SetupError
from tieout.project import Settings, load_project

PROJECT = """
tables:
  orders: {time: day, columns: {status: {values: {paid: [], cancelled: []}}}}
  lines: {columns: {amount: {split_by: orders.currency}}}
metrics:
  takings: {sql: SUM(lines.amount), time: orders.day}
  converted: {sql: SUM(lines.amount * orders.rate)}
  dollars: {sql: SUM(lines.amount), where: orders.currency = 'USD'}
  fees: {sql: SUM(orders.fee)}
  doubled: {formula: 2 * held}
  held: {sql: SUM(orders.rate)}
  stock: {sql: SUM(orders.id), undated: true}
  orders_made: {sql: COUNT(orders.id)}
  against_held: {sql: COUNT(orders.id), target: goal_a}
  against_fees: {sql: COUNT(orders.id), target: goal_b}
  against_takings: {sql: COUNT(orders.id), target: goal_c}
  goal_a: {formula: 3 * held}
  goal_b: {formula: 3 * fees}
  goal_c: {formula: 3 * takings}
  heads: {sql: SUM(lines.id), where: lines.id IN (SELECT MIN(id) FROM lines GROUP BY order_id), dimensions: [order_id]}
open_questions:
  status:
    text: Which orders count?
    metrics: fees
    withholds: totals
    column: orders.status
    options:
      - {text: The paid, metric: {where: orders.status = 'paid'}}
      - {text: All}
      - {text: Broken, define: {metrics: {fees: {where: orders.nothing = 1}}}}
  dates: {text: "Which date counts?", metrics: orders_made, withholds: periods}
  rates:
    text: Do rates add up?
    metrics: held
    options: [{text: They do}, {text: They do not, withhold: true}]
"""
on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


@pytest.fixture
def service(database, tmp_path):
    database.run(
        "CREATE TABLE orders (id INTEGER PRIMARY KEY, day DATE, currency VARCHAR(3), rate INTEGER, status VARCHAR(9),"
        " fee INTEGER)"
    )
    database.run("CREATE TABLE lines_ (id INTEGER PRIMARY KEY, order_id INTEGER, amount INTEGER)")
    days = "2025-01-01", "2025-02-01"
    database.insert("orders", [(1, days[0], "USD", 7, "paid", 3), (2, days[1], "EUR", 8, "cancelled", 5)])
    database.insert("lines_", [(1, 1, 10), (2, 1, 20), (3, 2, 400)])
    database.close()
    text = f"database: {database.url}\njoins: [lines.order_id = orders.id]{PROJECT}"
    (tmp_path / "tieout.yaml").write_text(text.replace("lines", "lines_"))
    with Service.open(tmp_path) as opened:
        yield opened


def figures(answer):
    return sorted(float(figure.value) for figure in answer.report.figures)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("takings", [30, 400]),
        ("takings by currency", [30, 400]),
        ("takings in USD or EUR", [30, 400]),
        ("converted", [3410]),
        ("dollars", [30]),
        ("fees", [3, 5]),
        ("paid fees", [3]),
        ("heads in USD", [1]),
        ("fees excluding cancelled", [3]),
    ],
)
@on_sqlite
def test_an_answer_is_split_and_has_no_total(service, question, expected):
    answer = service.ask(question, service.project.operator())
    assert figures(answer) == expected
    assert any("has no total" in caveat for caveat in answer.report.caveats) == (len(expected) > 1)


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ("share of takings by status", "cannot be ranked"),
        ("share of fees by currency", "Which orders count?"),
        ("top 2 lines_ by amount", "cannot be ranked"),
        ("heads by amount", "not recorded for each"),
        ("doubled", "Do rates add up?"),
        ("stock in 2025", "has no date"),
    ],
)
@on_sqlite
def test_what_a_split_cannot_show_is_not_given(service, question, cause):
    answer = service.ask(question, service.project.caller("ann"))
    assert (answer.report, cause in answer.message) == (None, True)


@on_sqlite
def test_the_share_of_a_status_is_of_all_rows(service):
    assert figures(service.ask("share of fees that is cancelled", service.project.operator())) == [0.625, 5, 8]


AGAINST_TARGET = {"period": {"start": "2025-01-01", "end": "2025-02-28"}, "against_target": True}


@pytest.mark.parametrize(
    ("metric", "query", "code"),
    [
        ("against_held", AGAINST_TARGET, "open_question"),
        ("against_fees", AGAINST_TARGET, "open_question"),
        ("against_takings", AGAINST_TARGET, "split_required"),
        ("against_takings", AGAINST_TARGET | {"group_by": ["orders.currency"]}, None),
        ("against_takings", AGAINST_TARGET | {"filters": [{"column": "orders.currency", "values": ["USD"]}]}, None),
        ("against_held", {}, None),
        ("orders_made", {"average_per": "day"}, "open_question"),
        ("orders_made", {"group_by": ["orders.weekday"]}, "open_question"),
        ("orders_made", {}, None),
    ],
)
@on_sqlite
def test_a_target_or_an_average_gives_no_figure_that_is_withheld(service, metric, query, code):
    with pytest.raises(Refusal, check=lambda refusal: refusal.code == code) if code else nullcontext():
        assert service.call("query_metrics", {"metrics": [metric], **query}, service.project.operator())["rows"]


JOINED = "FROM lines_ l JOIN orders o ON o.id = l.order_id"
ALL_LINES = "FROM lines_ l LEFT JOIN orders o ON o.id = l.order_id AND currency = 'USD'"
IN_DOLLARS = f"SELECT amount {JOINED} WHERE currency = 'USD'"


@pytest.mark.parametrize(
    ("sql", "code"),
    [
        ("SELECT SUM(amount) FROM lines_", "split_required"),
        ("SELECT AVG(amount / 100.0) FROM lines_", "split_required"),
        ("SELECT MEASURE(takings) FROM lines_", "split_required"),
        ("SELECT SUM(amount) OVER () FROM lines_", "split_required"),
        (f"SELECT SUM(amount) {JOINED} WHERE currency IN ('USD', 'EUR')", "split_required"),
        (f"SELECT SUM(t) FROM (SELECT SUM(amount) AS t {JOINED} GROUP BY currency) x", "split_required"),
        (f"SELECT SUM(amount) {JOINED} GROUP BY currency", None),
        (f"SELECT SUM(amount) {JOINED} JOIN orders p ON p.id = 1 WHERE p.currency = 'USD'", "split_required"),
        (f"SELECT SUM(amount) {JOINED} JOIN orders p ON p.id = 1 GROUP BY o.currency, p.currency", None),
        (f"SELECT SUM(amount) {JOINED} WHERE currency = 'USD'", None),
        (f"SELECT SUM(a) FROM (SELECT amount AS a {JOINED} WHERE currency IN ('USD')) x", None),
        (f"SELECT SUM(CASE WHEN currency = 'USD' THEN amount END) {JOINED}", None),
        (f"SELECT SUM(CASE WHEN currency <> 'USD' THEN amount END) {JOINED}", "split_required"),
        (f"SELECT SUM(amount) FILTER (WHERE currency IN ('USD', 'EUR')) {JOINED}", "split_required"),
        (f"SELECT SUM(CASE currency WHEN 'USD' THEN amount ELSE amount END) {JOINED}", "split_required"),
        (f"SELECT SUM(CASE currency WHEN 'USD' THEN amount ELSE amount * 2 END) {JOINED}", None),
        (f"SELECT SUM(a) FROM (SELECT amount * rate AS a {JOINED}) x", None),
        (f"SELECT SUM(amount) OVER (PARTITION BY currency) {JOINED}", None),
        ("SELECT SUM(amount) FROM lines_ GROUP BY order_id", None),
        ("SELECT COUNT(amount), MEASURE(dollars) FROM lines_", None),
        (f"SELECT SUM(amount * fee) {JOINED}", "split_required"),
        (f"SELECT currency, SUM(amount) {JOINED} GROUP BY ROLLUP (currency)", "split_required"),
        (f"SELECT SUM(amount) OVER w {JOINED} WINDOW w AS (PARTITION BY currency)", None),
        (f"SELECT SUM(amount) {JOINED} AND currency = 'USD'", None),
        (f"SELECT SUM(amount) {ALL_LINES}", "split_required"),
        (f"SELECT SUM(amount) FROM (SELECT amount {ALL_LINES}) x", "split_required"),
        ("SELECT SUM(amount) FROM orders o LEFT JOIN lines_ l ON o.id = l.order_id AND currency = 'USD'", None),
        (f"SELECT SUM(amount) FROM ({IN_DOLLARS} UNION ALL {IN_DOLLARS.replace('USD', 'EUR')}) x", "split_required"),
        (f"SELECT SUM(amount) FROM ({IN_DOLLARS} UNION ALL {IN_DOLLARS}) x", None),
        (f"SELECT SUM(amount) * AVG(rate) {JOINED}", "split_required"),
        (f"SELECT SUM(amount) / COUNT(rate) {JOINED}", "split_required"),
        (f"SELECT SUM(rate * (1 + 2 * amount)) / 100 {JOINED}", None),
        ("SELECT SUM(rate) FROM orders", "open_question"),
        ("SELECT SUM(r) FROM (SELECT rate AS r FROM orders) x", "open_question"),
        ("SELECT SUM(r) FROM (SELECT MAX(rate) AS r FROM orders GROUP BY currency) x", None),
        ("SELECT AVG(rate) FROM orders", None),
        ("SELECT 1e999 > MAX(rate), 1e999 FROM orders", None),
        ("SELECT MAX(rate) / NULLIF() FROM orders", "database_error"),
        ("SELECT SUM(fee) FROM orders", "open_question"),
        ("SELECT SUM(fee) FROM orders WHERE status = 'paid'", None),
        ("SELECT SUM(id) FROM lines_", "split_required"),
        ("SELECT MEASURE(heads) FROM lines_ GROUP BY amount", "cannot_cut"),
        ("SELECT MEASURE(heads) FROM lines_ GROUP BY order_id", None),
        ("SELECT MEASURE(fees) FROM orders", "open_question"),
        ("SELECT MEASURE(doubled) FROM orders", "open_question"),
        ("SELECT status, MEASURE(fees) FROM orders GROUP BY status", None),
    ],
)
@on_sqlite
def test_free_sql_keeps_amounts_apart(service, sql, code):
    with pytest.raises(Refusal, check=lambda refusal: refusal.code == code) if code else nullcontext():
        assert service.call("execute_sql", {"sql": sql}, service.project.operator())["rows"]


def test_the_reply_of_someone_who_may_confirm_becomes_the_definition(service, tmp_path):
    owner = replace(service.project.operator(), user="bo")
    asked = service.ask("top currency by fees", owner)
    assert asked.questions[0].options == ("The paid", "All", "Broken")
    assert 3 in figures(service.ask("A", owner, asked.thread_id))
    assert figures(service.ask("fees", service.project.caller("ann"))) == [3]
    assert figures(service.ask("cancelled fees", owner)) == [5]
    assert load_project(tmp_path).open_questions["status"].answered_by == "bo"
    assert [each.name for each in service.open_questions.waiting(owner)] == ["dates", "rates"]


@on_sqlite
def test_a_planned_figure_waits_for_the_answer_and_then_follows_it(service):
    question, owner = "what is a typical fee like", service.project.operator()
    every_row, paid = (sql_plan(f"SELECT AVG(fee) AS fee FROM orders{rest}") for rest in ("", " WHERE status = 'paid'"))
    with ScriptedModel() as model, Service(service.project, Settings(model="m", base_url=model.url)) as planned:
        model.will_say(every_row, every_row, every_row, paid, "It is {fee}.")
        assert planned.ask(question, service.project.caller("ann")).status == "declined"
        assert "otherwise group by it too" in model.told()
        asked = planned.ask(question, owner)
        assert asked.questions[0].options == ("The paid", "All", "Broken")
        assert planned.ask("A", owner, asked.thread_id).report.answer == "It is 3."
        assert "uncounted_rows" in model.told(-2)


@on_sqlite
def test_one_status_or_currency_is_a_condition_and_needs_no_answer(service):
    owner = service.project.operator()
    ranked = service.ask("top currency by fees in January 2025", owner)
    assert [list(row.values()) for row in ranked.report.rows] == [["USD", 3]]
    assert "paid" in ranked.report.answer
    total = service.ask("takings in February 2025", owner)
    assert (len(total.report.rows[0]), "EUR" in total.report.answer) == (1, True)
    assert figures(service.ask("what about January 2025", owner, total.thread_id)) == [30]


@on_sqlite
def test_a_written_answer_cannot_total_the_currencies_that_its_sql_kept_apart(service):
    apart = sql_plan(f"SELECT currency, SUM(amount) AS taken {JOINED} WHERE status IS NOT NULL GROUP BY currency")
    with ScriptedModel() as model, Service(service.project, Settings(model="m", base_url=model.url)) as planned:
        model.will_say(apart, *["It came to {sum(taken)}."] * 2)
        assert max(figures(planned.ask("how was the till", service.project.operator()))) == 400


@on_sqlite
def test_a_reply_that_says_more_settles_the_question_too(service):
    owner = service.project.operator()
    asked = service.ask("top currency by fees", owner)
    assert 3 in figures(service.ask("A, in January 2025", owner, asked.thread_id))


@on_sqlite
def test_an_answer_needs_a_person_with_the_right_and_a_definition_that_fits(service, tmp_path):
    owner, before = service.project.operator(), (tmp_path / "tieout.yaml").read_text()
    assert service.call("ask", {"question": "held"}, owner)["status"] == "declined"
    for letter, caller in (("A", service.project.caller("ann")), ("Z", owner), ("C", owner)):
        with pytest.raises((Refusal, SetupError)):
            service.open_questions.answer("status", letter, caller)
    assert (tmp_path / "tieout.yaml").read_text() == before
    service.open_questions.answer("rates", "b", owner)
    assert "They do not" in service.ask("held", owner).message


@on_sqlite
@pytest.mark.parametrize(
    ("question", "expected", "said"),
    [
        ("fees", [3], "Only some rows count (status: The paid)"),
        ("cancelled fees", [5], "status: cancelled"),
        ("fees by status", [3, 5], "some of these do not count"),
        ("what share of fees is cancelled", [0.625, 5, 8], "Cancelled made up"),
        ("fees in February 2025", [], "in February 2025 (status: The paid)"),
    ],
)
def test_an_answer_on_statuses_holds_where_the_question_names_none(service, question, expected, said):
    owner = service.project.operator()
    service.open_questions.answer("status", "A", owner)
    answer = service.ask(question, owner)
    assert figures(answer) == expected
    assert said in " ".join((answer.report.answer, *answer.report.caveats))


@on_sqlite
def test_a_split_breakdown_has_a_sentence_for_each_value(service):
    answer = service.ask("takings by month", service.project.operator())
    assert "For currency EUR: February 2025 (400). For currency USD: January 2025 (30)." in answer.report.answer


@on_sqlite
@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("top status by takings", "For currency EUR: cancelled (400). For currency USD: paid (30)."),
        ("top currency by fees", "For status cancelled: EUR (5). For status paid: USD (3)."),
        ("top month by fees", "For status cancelled: February 2025 (5). For status paid: January 2025 (3)."),
    ],
)
def test_each_value_of_a_split_has_its_own_ranking(service, question, said):
    answer = service.ask(question, service.project.caller("ann"))
    assert said in answer.report.answer
    assert not answer.questions


@on_sqlite
@pytest.mark.parametrize(
    ("reply", "expected", "answer"),
    [("a", [3], "A"), ("the paid", [3], "A"), ("paid", [3], None), ("in 2024", [], None)],
)
def test_the_open_question_is_asked_under_a_split_and_only_an_option_answers_it(
    service, tmp_path, reply, expected, answer
):
    owner = service.project.operator()
    split = service.ask("fees", owner)
    assert (figures(split), split.questions[0].options[0]) == ([3, 5], "The paid")
    assert figures(service.ask(reply, owner, split.thread_id)) == expected
    assert load_project(tmp_path).open_questions["status"].answer == answer
