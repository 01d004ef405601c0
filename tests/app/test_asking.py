"""Whole questions with no model, against plain SQL on the same file."""

import pytest

from tests.support.scripted import sql_plan
from tests.support.shop import REAL_ORDERS
from tieout.app import Question
from tieout.app.asking.memory import OpenQuestion
from tieout.errors import Refusal
from tieout.project import Caller
from tieout.semantic import MetricQuery
from tieout.store.retention import prune

ANN = Caller("ann")
FEBRUARY = "status = 'paid' AND placed_at LIKE '2026-02%'"


def table(answer):
    return [pytest.approx(tuple(row.values())) for row in answer.report.rows]


def test_a_question_and_its_follow_up_across_a_restart(shop):
    first = shop.service().ask("各渠道上月销售额合计", ANN)
    then = shop.service().ask("再按大区拆一下", ANN, first.thread_id)
    assert table(first) == shop.sql(
        f"SELECT channel, SUM(amount) FROM {REAL_ORDERS} WHERE {FEBRUARY} GROUP BY 1 ORDER BY 2 DESC"
    )
    assert table(then) == shop.sql(
        f"SELECT channel, r.name, SUM(amount) FROM {REAL_ORDERS} o JOIN regions r ON r.id = o.region_id"
        f" WHERE {FEBRUARY} GROUP BY 1, 2 ORDER BY 3 DESC"
    )
    assert first.report.rules_applied == ("no_test_accounts",)
    assert first.usage.model_calls == 0


def test_a_ranking_in_english(shop):
    answer = shop.service().ask("top 3 products by units last year", ANN)
    assert answer.language == "en"
    assert table(answer) == shop.sql(
        f"SELECT p.name, SUM(quantity) FROM order_lines l JOIN {REAL_ORDERS} o ON o.id = l.order_id"
        " JOIN products p ON p.id = l.product_id WHERE status = 'paid' AND placed_at LIKE '2025%'"
        " GROUP BY 1 ORDER BY 2 DESC LIMIT 3"
    )


def test_what_is_not_understood_is_named_and_nearby_questions_work(shop):
    service = shop.service()
    answer = service.ask("sales by channel last month in the rain", ANN)
    assert answer.status == "needs_model"
    assert "rain" in " ".join(answer.not_understood)
    assert "rain" in answer.message
    assert {service.ask(question, ANN).status for question in answer.suggestions} == {"done"}


@pytest.mark.parametrize("other", [Caller("bo"), Caller("ann", "east_sales")])
def test_a_thread_is_its_own_askers(shop, other):
    service = shop.service()
    thread = service.ask("上月退款金额", ANN).thread_id
    assert service.ask("再按大区拆一下", other, thread).status != "done"
    assert service.reports.search("退款", other, 10) == []


def test_an_idle_thread_forgets_and_says_so_but_its_reports_stay(shop):
    service = shop.service(thread_idle_hours=1e-9)
    first = service.ask("refunds last month", ANN)
    then = service.ask("break it down by region", ANN, first.thread_id)
    assert then.status != "done"
    assert "idle" in then.message
    assert [entry.answer for entry in service.reports.search("REFUNDS month", ANN, 10)] == [first]


def test_a_shared_word_is_settled_by_a_letter(shop):
    shop.edit("[商品销售额, product sales]", "[商品销售额, product sales, revenue]")
    asked = shop.service().ask("revenue last month", ANN)
    assert asked.status == "needs_clarification"
    option = next(number for number, text in enumerate(asked.questions[0].options) if "product" in text.lower())
    answer = shop.service().ask("AB"[option], ANN, asked.thread_id)
    assert list(answer.report.rows[0]) == ["product_sales"]


@pytest.mark.parametrize(
    ("messages", "metric"),
    [
        (["上月各渠道营收", "成交额"], "gmv"),
        (["上月各渠道营收", "商品销售额吧"], "product_sales"),
        (["上月各渠道营收", "我是说销售额"], "gmv"),
        (["去年退款", "上月各渠道营收", "用万元", "B"], "product_sales"),
        (["上月营收", "B，按渠道"], "product_sales"),
        (["revenue last month", "A, by channel"], "gmv"),
        (["revenue by channel last month", "I mean GMV."], "gmv"),
        (["refunds by channel last month", "and revenue?", "product sales"], "product_sales"),
        (["revenue by channel last month", "what about buyers"], "buyers"),
    ],
)
def test_a_reply_in_words_keeps_the_rest_of_the_open_question(shop, messages, metric):
    shop.edit("[商品销售额, product sales]", "[商品销售额, product sales, revenue, 营收]")
    service = shop.service()
    *_, answer = (service.ask(message, ANN, "t") for message in messages)
    assert answer.query == service.ask(f"{metric} by channel last month", ANN).query is not None


def test_an_open_question_is_settled_in_words_or_left_for_another(shop):
    shop.edit("    time: placed_at\n", "    time: placed_at\n    require_time_range: true\n")
    service = shop.service()
    assert service.ask("refunds by channel", ANN, "one").status == "needs_clarification"
    assert list(service.ask("2025", ANN, "one").report.rows[0]) == ["channel", "refunds"]
    service.ask("refunds by channel", ANN, "two")
    assert list(service.ask("sales last week", ANN, "two").report.rows[0]) == ["gmv"]


@pytest.mark.parametrize(
    ("reply", "choices"),
    [
        ("1、b 2、a", {0: 1, 1: 0}),
        ("1B，2A", {0: 1, 1: 0}),
        ("b a", {0: 1, 1: 0}),
        ("2.b", {1: 1}),
        ("3a", {}),
        ("1z", {}),
    ],
)
def test_replies_to_several_questions(reply, choices):
    questions = [{"question": "Which?", "options": ["this", "that"]}] * 2
    assert OpenQuestion(question="?", language="en", questions=questions).choices(reply) == choices


def test_only_a_person_with_the_right_waives_a_rule_and_sees_both_figures(shop):
    service, question = shop.service(), "上月销售额，包含测试账号"
    steward = service.project.caller("sam", "steward")
    values = [float(figure.value) for figure in service.ask(question, steward).report.figures]
    for orders in ("orders", REAL_ORDERS):
        assert pytest.approx(shop.sql(f"SELECT SUM(amount) FROM {orders} WHERE {FEBRUARY}")[0][0]) in values
    assert service.ask(question, ANN).error["code"] == "not_permitted"
    assert service.call("ask", {"question": question}, steward)["error"]["code"] == "not_permitted"


def test_a_role_sees_its_own_rows(shop):
    service = shop.service()
    answer = service.ask("sales by region", service.project.caller("eve", "east_sales"))
    assert [row["regions"] for row in answer.report.rows] == ["华东"]


def test_a_new_column_is_found_at_once(shop):
    service = shop.service()
    shop.sql("ALTER TABLE regions ADD COLUMN manager TEXT DEFAULT 'Lin'")
    assert service.call("execute_sql", {"sql": "SELECT DISTINCT manager FROM regions"}, ANN)["rows"] == [["Lin"]]


def test_sync_brings_in_new_values(shop):
    service = shop.service()
    assert service.ask("kiosk sales", ANN).status == "needs_model"
    shop.sql("UPDATE orders SET channel = 'kiosk' WHERE id % 2")
    service.sync(service.project.operator())
    assert service.ask("kiosk sales", ANN).status == "done"


@pytest.mark.parametrize(
    ("question", "thread", "code"),
    [(" ", None, "bad_question"), ("sales " * 1000, None, "bad_question"), ("sales", "a b", "bad_thread")],
)
def test_bad_input_is_refused(shop, question, thread, code):
    with pytest.raises(Refusal) as caught:
        shop.service().ask(question, ANN, thread)
    assert caught.value.code == code


def test_bytes_that_were_not_text_find_nothing(shop):
    service, bad = shop.service(), b"\xff\0".decode(errors="surrogateescape")
    service.ask("sales last month", ANN)
    assert service.reports.search(bad, ANN, 10) == []
    for look_up in (
        lambda: service.reports.get(bad, ANN),
        lambda: service.traces.get(bad, ANN),
        lambda: service.preferences.forget(ANN, bad),
        lambda: service.signin.revoke(bad),
    ):
        with pytest.raises(Refusal):
            look_up()


def test_a_failure_gives_its_cause_in_the_askers_language(shop):
    chinese, english = (
        shop.service().ask(question, ANN) for question in ("上月销售额，包含测试账号", "sales including test accounts")
    )
    assert chinese.message == "未能回答这个问题。你的角色没有这项权限。"
    assert english.error["message"] in english.message
    assert "permission" in shop.run("ask", "上月销售额，包含测试账号", "--role", "east_sales").stderr


@pytest.mark.parametrize(("title", "words"), [("各商品销售额", "销售额"), ("sales by product", "sales")])
def test_a_refused_metric_query_is_explained_with_titles(shop, title, words):
    question = Question(message=title, query=MetricQuery(metrics=("gmv",), group_by=("products",)))
    answer = shop.service().jobs.answer_or_submit(question, ANN)
    assert (answer.error["code"], words in answer.message.lower(), "gmv" in answer.message) == (
        "cannot_cut",
        True,
        False,
    )


def test_a_models_report_is_shared_only_with_those_who_may_read_the_code_that_it_could_cite(shop, model):
    (shop.folder / "app" / "pay.py").write_text("GIFT_CARD = 2\n")
    plan = sql_plan("SELECT COUNT(*) AS n FROM orders WHERE tender = 2", say="{n}")
    model.will_say(plan | {"cite": {"app/pay.py:1": "GIFT_CARD = 2"}})
    service = shop.service(model)
    sam, sue = (service.project.caller(user, "steward") for user in ("sam", "sue"))
    link = service.reports.share(service.ask("How often were gift cards used?", sam).trace_id, sam)
    assert "pay.py:1" in service.reports.shared(link, sue).model_dump_json()
    for _ in "with its trace", "and without":
        with pytest.raises(Refusal, match="code"):
            service.reports.shared(link, ANN)
        prune(service.store, retention_days=0)
    assert service.reports.shared(link, sue)


def test_a_report_whose_model_looked_at_an_approved_read_is_shown_to_nobody_else(shop, model):
    shop.edit("\n  products:\n", "\n  products:\n    approval: true\n")
    service, read = shop.service(model), {"sql": "SELECT name FROM products ORDER BY id LIMIT 1"}
    service.call("execute_sql", read, ANN)
    [request] = service.approvals.find(ANN, ["pending"], 1)
    service.approvals.approve(request.id, service.project.caller("sam", "steward"), 1)
    plan = sql_plan("SELECT COUNT(*) AS n FROM orders", say="{n}")
    model.will_say({"look": [{"tool": "execute_sql", "arguments": read}]}, plan)
    answer = service.ask("How do weekends do?", ANN)
    assert shop.sql(read["sql"])[0][0] in model.told()
    service.store.threads.amend(answer.trace_id, ANN, share_id=(link := "made_by_an_earlier_version"))
    for _ in "with its trace", "and without":
        with pytest.raises(Refusal, match="may not see"):
            service.reports.shared(link, Caller("bo"))
        assert not service.reports.may_all_see(answer, ANN, [Caller("bo")])
        prune(service.store, retention_days=0)


def test_a_definition_does_not_show_a_role_what_it_may_not_see(shop):
    [(phone,)] = shop.sql("SELECT phone FROM customers WHERE id = 9")
    shop.edit("    sql: COUNT(customers.id)\n", f"    sql: COUNT(customers.id)\n    where: phone <> '{phone}'\n")
    service = shop.service()
    assert phone not in str(service.call("get_metric", {"name": "new_customers"}, ANN))
    assert service.call("get_metric", {"name": "gmv"}, ANN)["where"] == "orders.status = 'paid'"


def test_a_list_and_its_follow_up(shop):
    service = shop.service()
    first = service.ask("the 3 largest refunded orders last year", ANN)
    then = service.ask("只看线上的", ANN, first.thread_id)
    largest = (
        f"SELECT amount FROM {REAL_ORDERS} WHERE status = 'refunded' AND placed_at LIKE '2025%' {{}} ORDER BY 1 DESC"
    )
    for answer, condition in (first, ""), (then, "AND channel = 'online'"):
        assert [(float(row["amount"]),) for row in answer.report.rows] == shop.sql(largest.format(condition))[:3]
    assert "by amount, highest first" in first.report.answer
    assert first.report.figures
    assert first.report.rules_applied == ("no_test_accounts",)


def test_a_definition_is_explained_and_the_thread_goes_on(shop):
    service = shop.service()
    thread = service.ask("aov last month", ANN).thread_id
    explained = service.ask("how is that calculated?", ANN, thread)
    assert (explained.status, explained.queried) == ("done", None)
    assert all(part in explained.message for part in ("gmv / order_count", "SUM(orders.amount)", "test"))
    assert service.ask("by region", ANN, thread).query.metrics == ("aov",)


def test_a_definition_gives_its_parts_kinds_and_a_cohorts_condition(shop):
    shop.edit("  retention:\n", "  restocked: {formula: inventory - prior(inventory)}\n  retention:\n")
    service = shop.service()
    assert "It is a balance" in service.ask("how is restocked defined", ANN).message
    assert "orders.status = 'paid'" in service.ask("how is retention defined", ANN).message
    assert service.ask("restocked last month", ANN).report.answer.startswith("Restocked came to")


def test_an_explanation_names_no_hidden_column(shop):
    message = shop.service().ask("what columns do customers have", ANN).message
    assert "phone" in message
    assert "password" not in message


def test_a_sibling_metric_is_offered_with_the_rest_of_the_question(shop):
    service = shop.service()
    offer = service.ask("top 10 products last year", ANN)
    assert offer.status == "needs_clarification"
    query = service.ask("A", ANN, offer.thread_id).query
    assert (query.metrics, query.limit, query.period.start.year) == (("product_sales",), 10, 2025)


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("daily average sales last month", "Daily average sales came to"),
        ("上月销售额同比和环比", "较去年同期的"),
        ("top 2 channels in each region by sales", "channels with the highest sales in each region"),
        ("share of sales by channel in each region", "of its region"),
    ],
)
def test_the_answer_says_what_was_calculated(shop, question, words):
    assert words in shop.service().ask(question, ANN).report.answer
