"""What the chips offer, and what they keep."""

import re

from playwright.sync_api import expect

from tests.page.test_report import apply, chip


def test_a_choice_that_would_fail_is_switched_off_with_its_reason(ann):
    ann.ask("sales last month")
    chip(ann, "Add: Grouping")
    status = ann.popup.get_by_label("status")
    expect(status).to_be_disabled()
    expect(ann.popup.get_by_label("channel")).to_be_enabled()
    status.click(force=True)
    expect(ann.popup.get_by_role("alert")).to_contain_text("Sales counts only one value of status")
    expect(status).not_to_be_checked()


def test_the_choices_follow_what_is_ticked(ann):
    ann.ask("units sold by category last month")
    chip(ann, "Metric")
    expect(ann.popup.get_by_label("sales", exact=True)).to_be_disabled()
    share = ann.popup.get_by_label("each row's share of the total")
    expect(share).to_be_enabled()
    ann.page.keyboard.press("Escape")
    ann.ask("sales by channel last month")
    chip(ann, "Metric")
    ann.popup.get_by_label("average order value").check()
    expect(share).to_be_disabled()


def test_a_filter_that_would_fail_is_explained_in_its_editor(ann):
    ann.ask("sales last month")
    chip(ann, "Add: Filter")
    ann.popup.get_by_label("Column").select_option(label="status")
    ann.popup.get_by_label("refunded").check()
    ann.button("Apply").click()
    expect(ann.popup.get_by_role("alert")).to_contain_text("Sales counts only rows where status is paid")
    expect(ann.turns).to_have_count(1)


def test_conditions_are_offered_in_the_readings_words(ann):
    ann.ask("cities with sales over 30000 last month")
    chip(ann, "Filter")
    expect(ann.popup.get_by_label("sales above ¥30,000")).to_be_checked()


def test_a_query_that_is_refused_is_not_offered_again(ann):
    query = {"metrics": ["gmv"], "group_by": ["orders.status"]}
    answer = ann.server.client(ann.user).post("/chat", json={"message": "Sales by status", "query": query}).json()
    ann.go(f"/t/{answer['thread_id']}")
    expect(ann.turn.get_by_role("alert")).to_contain_text("could not be answered")
    expect(ann.button("Try again")).to_have_count(0)


def test_an_untouched_ranking_keeps_its_place(ann):
    ann.ask("the city with the second highest sales last month")
    second = ann.column(0)
    chip(ann, "Ranking")
    apply(ann)
    assert ann.column(0) == second
    expect(ann.answer).to_contain_text("2nd highest")
    chip(ann, "Ranking")
    ann.popup.get_by_label("Place").fill("3")
    apply(ann)
    expect(ann.answer).to_contain_text("3rd highest")


def test_an_edit_is_answered_in_the_language_of_the_answer_that_was_edited(ann):
    ann.ask("上月销售额")
    chip(ann, "时间")
    apply(ann, "last year")
    expect(ann.answer).to_have_text(re.compile("^2025 年，销售额"))
