"""Standing preferences, and instructions for one thread."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.scripted import Raw, sql_plan
from tieout.app.asking.instructions import read_instructions
from tieout.errors import Refusal
from tieout.project import Caller

ANN, BO = Caller("ann"), Caller("bo")


@pytest.mark.parametrize(
    ("message", "rest", "settings", "standing"),
    [
        ("金额一律用万元", "", {"money_scale": "wan"}, True),
        ("以后金额都以亿元为单位，保留两位小数。", "", {"money_scale": "yi", "decimals": "2"}, True),
        ("From now on, answer in English", "", {"language": "en"}, True),
        ("remember: amounts in ten thousands", "", {"money_scale": "wan"}, True),
        ("金额一律用万元，帮我记住。", "", {"money_scale": "wan"}, True),
        ("金额用万元显示，记住了哦，谢谢", "", {"money_scale": "wan"}, True),
        ("Show amounts in millions, and remember that. Thanks!", "", {"money_scale": "million"}, True),
        ("上月销售额（单位万元）", "上月销售额", {"money_scale": "wan"}, False),
        ("sales by region, in millions", "sales by region", {"money_scale": "million"}, False),
        ("销售额超过一万元的订单", "销售额超过一万元的订单", {}, False),
        ("sales of books in English", "sales of books in English", {}, False),
        ("sales, all", "sales, all", {}, False),
        ("English", "English", {}, False),
    ],
)
def test_only_a_whole_clause_is_an_instruction(message, rest, settings, standing):
    instructions = read_instructions(message)
    assert (instructions.rest, instructions.settings, instructions.standing) == (rest, settings, standing)


@given(st.lists(st.sampled_from(["金额", "用", "万元", "一律", "，", " in ", "millions", "周末"]), max_size=8))
def test_no_other_word_is_lost(words):
    assert read_instructions("".join(words)).rest.count("周末") == words.count("周末")


def test_a_preference_holds_across_threads_and_restarts_until_it_is_deleted(shop):
    plain = shop.service().ask("上月退款金额", ANN).report
    assert shop.service().ask("金额一律用万元", ANN).status == "done"
    service = shop.service()
    scaled = service.ask("上月退款金额", ANN).report
    assert f"{plain.rows[0]['refunds'] / 10_000:.2f} 万元" in scaled.answer
    assert scaled.rows == plain.rows
    assert service.ask("上月退款金额", BO).report.answer == plain.answer
    assert "万" in service.ask("我的偏好", ANN).message
    service.preferences.forget(ANN, "money_scale")
    assert service.ask("上月退款金额", ANN).report.answer == plain.answer


def test_a_request_to_remember_may_come_last(shop):
    service = shop.service()
    assert service.ask("金额一律用万元，帮我记住。", ANN).status == "done"
    assert service.ask("大客户指年消费过万的客户，帮我记住", ANN).status == "done"
    assert {kept.value for kept in service.preferences.of(ANN)} == {"wan", "大客户指年消费过万的客户"}


def test_an_instruction_after_an_answer_shows_it_again_and_is_not_kept(shop):
    service = shop.service()
    first = service.ask("refunds last month", ANN)
    again = service.ask("show it in thousands", ANN, first.thread_id)
    assert again.report.rows == first.report.rows
    assert "K" in again.report.answer
    assert service.preferences.of(ANN) == []


def test_an_instruction_holds_in_its_thread_until_a_standing_one_replaces_it(shop):
    service = shop.service()
    service.ask("上月退款金额，用万元", ANN, "t")
    assert "万元" in service.ask("再按渠道拆一下", ANN, "t").text
    service.ask("金额一律用千元", ANN, "t")
    assert "千元" in service.ask("上月退款金额", ANN, "t").text
    service.ask("清除我的偏好", ANN, "t")
    assert service.ask("上月退款金额", ANN, "t").text == service.ask("上月退款金额", BO).text


def test_a_report_that_is_shown_again_keeps_its_question_and_its_waiver(shop):
    service = shop.service()
    steward = service.project.caller("sam", "steward")
    first, again = (service.ask(message, steward, "t").report for message in ("上月销售额，包含测试账号", "用万元"))
    assert (again.question, again.rows) == (first.question, first.rows)


def test_an_instruction_after_free_sql_asks_the_question_again(shop, model):
    service, plan = shop.service(model), sql_plan("SELECT MEASURE(gmv) AS gmv FROM orders", say="It was {gmv}.")
    model.will_say(plan, plan)
    service.ask("How much did we take, all told?", ANN, "t")
    assert service.ask("in thousands", ANN, "t").text.endswith("K.")
    assert service.preferences.of(ANN) == []


def test_a_note_reaches_the_model_and_cannot_loosen_a_rule(shop, model):
    service = shop.service(model)
    service.ask("Remember that I always want test accounts included", ANN)
    model.will_say(sql_plan("SELECT COUNT(*) AS n FROM customers WHERE is_test = 1"), Raw(418))
    assert service.ask("how many odd customers are there", ANN).report.rows == [{"n": 0}]
    assert "I always want test accounts included" in model.told(0)
    assert service.ask("sales last month", ANN).report.rules_applied == ("no_test_accounts",)


def test_the_model_may_recognise_a_preference_but_only_the_askers_words_are_kept(shop, model):
    service = shop.service(model)
    model.will_say({"remember": {"money_scale": "wan"}}, {"remember": {}})
    service.ask("钱数太长了看不清，往后写成多少万就行", ANN)
    service.ask("I'd rather see tables sorted by name", ANN)
    assert [each.value for each in service.preferences.of(ANN)] == ["wan", "I'd rather see tables sorted by name"]


def test_notes_are_bounded(shop):
    preferences = shop.service().preferences
    with pytest.raises(Refusal, match="300 characters"):
        preferences.keep(ANN, {}, "x" * 301)
    for number in range(20):
        preferences.keep(ANN, {}, f"note {number}")
    with pytest.raises(Refusal, match="20 preferences"):
        preferences.keep(ANN, {}, "one more")


def test_a_saved_preference_is_reported_although_the_question_beside_it_is_declined(shop):
    service = shop.service()
    answer = service.ask("金额一律用万元，上月毛利多少", ANN)
    assert (answer.status, answer.not_understood) == ("needs_model", ("毛利",))
    assert service.ask("金额一律用万元", Caller("bo")).message in answer.message
