"""The review inbox, and the figure without a rule."""

import pytest

from tieout.app import Question
from tieout.app.asking.question import Submission
from tieout.app.history.review_inbox import ReviewFilter
from tieout.errors import Refusal


def groups(team, **wanted):
    return team.service.review_inbox.groups(team.sam, ReviewFilter(**wanted)).groups


def test_groups_are_ordered_filtered_paged_and_resolved(team):
    for question in ("revenoo last month", "revenoo by region", "Revenoo"):
        team.service.ask(question, team.ann)
    team.complain("number of orders last month", "too high")
    team.complain("订单数", caller=team.ali)

    word, metric = groups(team)
    assert [(each.title, len(each.trace_ids), each.askers) for each in (word, metric)] == [
        ("revenoo", 3, 1),
        ("number of orders", 2, 2),
    ]
    assert (word.draft.kind, word.draft.name) == ("synonym", "gmv")
    for wanted in ({"order": "latest", "limit": 1}, {"offset": 1}, {"outcome": "wrong"}, {"q": "TOO high"}):
        assert [each.title for each in groups(team, **wanted)] == [metric.title]
    assert team.service.counts(team.sam)["review"] == 2

    team.service.review_inbox.set_resolved(metric.trace_ids, team.sam, resolved=True)
    assert (groups(team), groups(team, resolved=True), team.service.counts(team.sam)["review"]) == ([word], [metric], 0)
    with pytest.raises(Refusal, match="admin"):
        team.service.review_inbox.set_resolved(metric.trace_ids, team.olga, resolved=False)


@pytest.mark.parametrize(
    ("comment", "added"),
    [
        ("we never count livestream orders", "orders.channel <> 'livestream'"),
        ("只算线上和门店", "orders.channel IN ('online', 'store')"),
        ("refunded ones should count", None),
    ],
)
def test_the_likely_fix_comes_from_the_values_that_a_comment_names(team, comment, added):
    team.complain("number of orders last month", comment)
    [group] = groups(team)
    assert group.draft.where == (added and f"orders.status = 'paid' AND {added}")


def test_an_unmasked_column_hides_only_the_questions_that_touch_it(team, shop):
    [(phone,)] = shop.sql("SELECT phone FROM customers WHERE id = 1")
    team.complain("customer 1", caller=team.eve)
    team.complain("sales last month", f"{phone} says it is more", team.eve)
    team.service.ask(f"who rang from {phone}", team.eve)
    unread, shown, withheld = groups(team)
    assert (unread.questions[0].question, phone in unread.model_dump_json()) == ("who rang from ****", False)
    assert (shown.questions[0].question, shown.questions[0].comment) == ("sales last month", "**** says it is more")
    assert (withheld.kind, withheld.questions[0].question) == ("withheld", None)


def test_words_that_could_hold_a_masked_name_are_withheld(team, shop):
    shop.edit("city: {synonyms: [城市, city]}", "city: {mask: full}")
    shop.edit("unmask: [customers.phone]", "unmask: [customers.city]")
    team.service.workspaces.checked()
    team.complain("sales last month", "上海 is missing", team.eve)
    team.service.ask("who rang from 上海", team.eve)
    assert [(each.questions[0].question, each.questions[0].comment) for each in groups(team)] == [
        (None, None),
        ("sales last month", None),
    ]


def test_only_those_who_may_waive_get_the_figure_without_a_rule(team, shop):
    question = Question(message="x", query={"metrics": ["order_count"]}, waive=["no_test_accounts"])
    ask = team.service.conversations.ask
    [(everything,)] = shop.sql("SELECT COUNT(*) FROM orders WHERE status = 'paid'")
    assert ask(Submission.new(question, team.sam)).report.rows == [{"order_count": everything}]
    assert ask(Submission.new(question, team.ann)).error["code"] == "not_permitted"
