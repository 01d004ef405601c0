"""Schedules and alerts, from setting one to its arrival."""

import json
from dataclasses import replace
from datetime import timedelta

import pytest

from tieout.app.definitions.check import check_project
from tieout.app.history.logged_questions import asked_questions
from tieout.app.watches import deliveries, runs
from tieout.app.watches.message import Message
from tieout.errors import Refusal

MONDAY = "2026-03-23T09:00:30"


def answer_of(service, question, role=None):
    return service.ask(question, service.project.caller("ann", role)).text


def member(service, user="ann", role="steward"):
    service.signin.create_token(user, role, timedelta(days=1))
    return service.project.caller(user, role)


def inbox(service, caller=None):
    return service.inbox.of(caller or service.project.operator(), 50)


def test_the_command_line_sends_a_roles_own_figures(shop, webhook):
    added = shop.run(
        "watch", "add", "sales last week", "--every", "0 9 * * 1", "--to", "team", "--role", "east_sales", "--json"
    )
    watch = json.loads(added.stdout)
    assert watch["next_run"] == "2026-03-23T09:00:00+08:00"
    assert shop.run("watch", "run", watch["id"]).returncode == 0
    [post], service = webhook.posts, shop.service()
    assert answer_of(service, "sales last week", "east_sales") in post["message"]
    assert answer_of(service, "sales last week") not in post["message"]
    assert "team: delivered" in shop.run("watch", "history", watch["id"]).stdout
    assert "every Monday at 09:00" in shop.run("watch", "list").stdout
    assert shop.run("watch", "remove", watch["id"]).returncode == 0
    assert json.loads(shop.run("watch", "list", "--json").stdout) == []


def test_mail_has_the_words_a_table_the_chart_and_a_link(shop, mailbox, add):
    shop.edit("destinations:\n", f"destinations:\n  mail: '{mailbox.url}'\n")
    shop.sql("UPDATE products SET category = '<a href=\"http://evil.example\">x</a>' WHERE category = '露营'")
    service = shop.service(public_url="https://tieout.example.com")
    title = "Weekly\r\nBcc: spy@example.com"
    query = service.ask("product sales by category last week", service.project.operator()).query
    service.watch_runs.run_now(add(service, title, query=query, to=["mail"]).id, service.project.operator())
    [(recipients, mail)] = mailbox
    html = mail.get_body(("html",)).get_content()
    assert (recipients, mail["Bcc"]) == (["team@example.com"], None)
    assert html.count("<a ") == 1
    assert '<a href="https://tieout.example.com/#/shared/' in html
    assert "<table" in html
    assert "http://evil" not in html
    assert [each.get_content_type() for each in mail.iter_attachments()] == ["image/png"]


def test_a_message_shrinks_to_its_channel_and_keeps_its_caveats(shop):
    service = shop.service()
    report = service.ask("上月每天的销售额", service.project.operator()).report
    message = Message("t", "zh", (), [report], "https://tieout.example.com/#/x")
    whole = message.text(8000)
    small = message.text(len(whole.encode()) - 1)
    assert (whole.count(" | "), small.count(" | ")) == (11, 4)
    assert report.caveats[-1] in small
    assert message.text(100) == "报告太长，这个渠道放不下。\nhttps://tieout.example.com/#/x"


def test_the_period_moves_and_downtime_is_made_up_for_once(shop, webhook, add, work):
    service = shop.service()
    work(service, "2026-02-01T08:00:00")
    watch = add(service, "sales last week")
    work(service, "2026-02-02T08:59:00")
    assert webhook.posts == []
    work(service, "2026-03-18T15:00:00")
    work(service)
    [post] = webhook.posts
    assert answer_of(service, "sales last week") in post["message"]
    assert f"{service.watches.of(service.project.operator())[0].next_run:%m-%d %H:%M}" == "03-23 09:00"
    [run] = service.inbox.history(watch.id, service.project.operator(), 10)
    assert service.traces.get(run.trace_id, service.project.operator())[0].steps
    assert service.reports.threads(service.project.operator(), 10) == []


def test_late_data_is_waited_for_and_then_said(shop, webhook, add, work, monkeypatch):
    service = shop.service()
    watch = add(service, "sales last week")
    work(service, MONDAY)
    assert (webhook.posts, service.inbox.history(watch.id, service.project.operator(), 1)[0].status) == ([], "waiting")
    later = runs.utc_now() + timedelta(hours=2)
    monkeypatch.setattr(runs, "utc_now", lambda: later)
    monkeypatch.setattr(deliveries, "utc_now", lambda: later)
    work(service)
    assert webhook.posts[0]["message"].startswith("The data for this period has not all arrived. It ends on 2026-03-1")


def test_an_alert_speaks_only_when_its_state_changes(shop, webhook, add):
    service, operator = shop.service(), shop.service().project.operator()
    value = service.ask("sales yesterday", operator).report.rows[0]["gmv"]
    watch = add(service, "sales yesterday", when=f"gmv > {value * 1.5:.0f}")

    def run():
        return service.watch_runs.run_now(watch.id, operator).status

    assert run() == "unchanged"
    shop.sql("UPDATE orders SET amount = amount * 3 WHERE date(placed_at) = '2026-03-17'")
    assert [run(), run()] == ["sent", "unchanged"]
    shop.sql("UPDATE orders SET amount = amount / 3 WHERE date(placed_at) = '2026-03-17'")
    assert [run(), run()] == ["sent", "unchanged"]
    assert [post["message"].partition(" ")[0] for post in webhook.posts] == ["Alert:", "Back"]
    assert ["Why did it change?" in post["message"] for post in webhook.posts] == [True, False]


def test_an_unusual_day_is_caught(shop, webhook, add):
    service = shop.service()
    watch, operator = add(service, "sales yesterday", when="unusual"), service.project.operator()
    assert service.watch_runs.run_now(watch.id, operator).status == "unchanged"
    shop.sql("UPDATE orders SET amount = amount / 20 WHERE date(placed_at) = '2026-03-17'")
    assert service.watch_runs.run_now(watch.id, operator).status == "sent"
    assert "unusual" in webhook.posts[0]["message"]


def test_a_failed_delivery_is_retried_and_then_shown(shop, webhook, add, work, monkeypatch):
    monkeypatch.setattr(deliveries, "RETRY_MINUTES", (0, 0))
    service, operator = shop.service(), shop.service().project.operator()
    webhook.status = 500
    service.watch_runs.run_now(add(service, "sales yesterday").id, operator)
    service.inbox.mark_read([inbox(service)[0].id], operator)
    work(service)
    assert (inbox(service)[0].deliveries[0].status, service.counts(operator)["inbox"]) == ("pending", 0)
    work(service)
    assert (inbox(service)[0].deliveries[0].status, service.counts(operator)["inbox"]) == ("failed", 1)

    service.watch_runs.run_now(inbox(service)[0].watch_id, operator)
    webhook.status = 200
    work(service)
    assert len(webhook.posts) == 1


@pytest.mark.parametrize("removal", ["token", "permission", "role"])
def test_it_stops_when_its_owner_is_removed(shop, webhook, add, work, removal):
    service = shop.service()
    ann = member(service)
    add(service, "sales last month", ann)
    if removal == "token":
        service.signin.revoke("ann")
    else:
        shop.edit(*{"permission": (", watch", ""), "role": ("\n  steward:", "\n  other:")}[removal])
    service.workspaces.checked()
    work(service, MONDAY)
    [watch] = service.watches.of(service.project.operator())
    assert (webhook.posts, watch.next_run) == ([], None)
    assert "removed" in watch.stopped


def test_someone_who_came_by_a_link_keeps_their_schedules_after_signing_out(shop, webhook, add, work):
    service = shop.service()
    service.signin.address.set("http://127.0.0.1:1")
    identity = service.signin.redeem(service.signin.create_link("ann", "steward").rpartition("/")[2])
    session = service.signin.start_session(identity)
    add(service, "sales last month", identity.caller)
    service.signin.end_session(session)
    work(service, MONDAY)
    assert len(webhook.posts) == 1


def test_a_withdrawn_destination_gets_nothing(shop, webhook, add, work):
    service = shop.service()
    add(service, "sales last month", ann := member(service))
    shop.edit("[east_sales, steward]", "[east_sales]")
    service.workspaces.checked()
    work(service, MONDAY)
    assert (webhook.posts, inbox(service, ann)[0].deliveries[0].status) == ([], "failed")


def test_a_metric_that_has_gone_is_told_to_the_owner_alone(shop, webhook, add, work):
    service = shop.service()
    add(service, "last month", query=service.ask("new customers last month", service.project.operator()).query)
    shop.edit("  new_customers:", "  signups:")
    service.workspaces.checked()
    work(service, MONDAY)
    assert (webhook.posts, inbox(service)[0].notice.kind) == ([], "problem")


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"to": ["board"]}, "no destination board"),
        ({"to": ["json://127.0.0.1:1/"]}, "no destination"),
        ({"every": "now and then"}, "not a schedule"),
        ({"when": "profit < 0"}, "profit"),
        ({"when": "sales is nice"}, "not a condition"),
        ({"when": "sales > 5%"}, "not a percentage"),
        ({"question": "sales last year", "when": "unusual"}, "one day, week or month"),
        ({"question": "sales this week", "when": "unusual"}, "not over"),
        ({"question": "sales today", "when": "falls 20%"}, "not over"),
        ({"question": "refund rate this month", "when": "behind target"}, "no target"),
        ({"question": "the meaning of life"}, "cannot run by itself"),
    ],
)
def test_what_cannot_run_is_refused_at_once(shop, add, given, cause):
    service = shop.service()
    with pytest.raises(Refusal, match=cause):
        add(service, **{"question": "sales yesterday", "caller": member(service)} | given)
    assert service.watches.of(service.project.operator()) == []


def test_each_user_has_limits_and_only_their_own(shop, add):
    shop.edit("destinations:", "watches: {per_user: 2}\ndestinations:")
    service = shop.service()
    ann, bob = member(service), member(service, "bob")
    watch = add(service, "sales yesterday", ann, every="* * * * *")
    with pytest.raises(Refusal, match="2,000 times a day"):
        add(service, "sales yesterday", ann, every="* * * * *")
    add(service, "sales yesterday", ann)
    with pytest.raises(Refusal, match="may have 2"):
        add(service, "sales yesterday", ann)
    with pytest.raises(Refusal, match="no such"):
        service.watch_runs.run_now(watch.id, bob)
    with pytest.raises(Refusal, match="permission"):
        add(service, "sales yesterday", replace(bob, can=frozenset({"ask"})))
    assert service.watches.of(bob) == []


@pytest.mark.parametrize(
    ("messages", "shown", "title"),
    [
        (["sales last week", "send me this every Monday", "yes"], "every Monday at 09:00", "sales last week"),
        (["alert me when refund rate is over 5", "yes"], "above 5%", "refund rate yesterday"),
        (["销售额同比下降超过20%时提醒我", "好"], "-20%", "昨天销售额同比"),
        (["alert me when sales drop 20% week over week", "yes"], "-20%", "sales week over week last week"),
        (["退款率超过5%的时候提醒我", "A"], "5%", "昨天退款率"),
        (["sales", "list the latest 5 orders", "send me this daily", "yes"], "every day", "list the latest 5 orders"),
        (["sales last week", "by region", "send this to team daily", "Yes, set it up"], "your inbox, team", "sales"),
    ],
)
def test_one_is_set_in_words_once_it_is_confirmed(shop, messages, shown, title):
    service = shop.service()
    ann = member(service)
    *_, asked = (service.ask(message, ann, "t") for message in messages[:-1])
    assert (asked.status, service.watches.of(ann)) == ("needs_clarification", [])
    assert shown in asked.text
    assert service.ask(messages[-1], ann, "t").status == "done"
    assert [watch.title.lower() for watch in service.watches.of(ann)] == [title]


@pytest.mark.parametrize("reply", ["no", "B", "sales yesterday"])
def test_nothing_is_set_without_a_yes(shop, reply):
    service = shop.service()
    ann = member(service)
    answers = [service.ask(message, ann, "t") for message in ("send me sales last week every Monday", reply, "yes")]
    assert (answers[1].status, service.watches.of(ann)) == ("done", [])


def test_the_command_line_names_an_argument_that_is_too_long(shop):
    refused = shop.run("watch", "add", "sales", "--every", "1," * 200 + "2 * * * *", "--json")
    assert json.loads(refused.stdout)["error"]["message"].startswith("every: ")


def test_runs_are_not_taken_for_questions_that_people_asked(shop, add):
    service = shop.service()
    operator, watch = service.project.operator(), add(service, "sales last week", to=())
    _, second = (service.watch_runs.run_now(watch.id, operator) for _ in range(2))
    service.reports.rate(second.trace_id, operator, "wrong")
    assert [asked.marked_wrong for asked in asked_questions(service.store, operator)] == [True]


def test_a_clients_model_cannot_set_one(shop):
    service = shop.service()
    answer = service.call("ask", {"question": "send sales last week to team every Monday"}, member(service))
    assert answer["status"] == "declined"


def test_check_names_a_destination_that_cannot_work(shop):
    shop.edit("destinations:\n", "destinations:\n  typo: {url: 'slak://secret-token', roles: [east_sale]}\n")
    url, role = check_project(shop.folder).errors
    assert "destinations.typo.url" in url.message
    assert "secret-token" not in url.message + url.hint
    assert ("no role east_sale" in role.message, "east_sales" in role.hint) == (True, True)


def run_once(service, watch):
    return service.watch_runs.run_now(watch.id, service.project.operator()).status


@pytest.mark.parametrize("question", ["online sales yesterday", "sales by channel yesterday"])
def test_a_day_with_no_rows_is_unusual(shop, webhook, add, question):
    shop.sql(
        "UPDATE orders SET amount = 20000.0 / n FROM (SELECT date(placed_at) AS day, COUNT(*) AS n FROM orders"
        " WHERE channel = 'online' GROUP BY 1) WHERE channel = 'online' AND date(placed_at) = day"
    )
    service = shop.service()
    watch = add(service, question, when="unusual")
    assert run_once(service, watch) == "unchanged"
    shop.sql("UPDATE orders SET channel = 'store' WHERE channel = 'online' AND date(placed_at) = '2026-03-17'")
    assert run_once(service, watch) == "sent"
    assert "March 10" in webhook.posts[0]["message"]
    assert ("to hold for: online" in webhook.posts[0]["message"]) == ("by channel" in question)


def test_pace_is_judged_on_the_days_that_are_over(shop, webhook, add, work):
    service = shop.service()
    watch = add(service, "sales this month", when="behind target", every="0 9 * * *")
    pace = service.ask("sales vs target from March 1 to March 17", service.project.operator()).report.rows[0][
        "gmv_pace"
    ]

    def scale(factor):
        shop.sql(f"UPDATE orders SET amount = amount * {factor} WHERE placed_at >= '2026-03'")
        return run_once(service, watch)

    assert [scale(1.001 / pace), scale(0.9), scale(0.9), scale(1.5)] == ["unchanged", "sent", "unchanged", "sent"]
    assert "behind pace at 90.09%" in webhook.posts[0]["message"]
    assert webhook.posts[1]["message"].startswith("Back to normal")
    shop.sql("UPDATE orders SET amount = 1 WHERE placed_at >= '2026-03'")
    work(service, "2026-03-01T09:00:00")
    assert run_once(service, watch) == "unchanged"


def test_a_fall_is_judged_on_the_days_that_are_over(shop, webhook, add):
    service = shop.service()
    shop.sql("UPDATE orders SET amount = amount / 10 WHERE placed_at >= '2026-03'")
    assert run_once(service, add(service, "sales this month", when="falls 20%")) == "sent"
    assert all(days in webhook.posts[0]["message"] for days in ("March 1 to March 17", "February 1 to February 17"))


@pytest.mark.parametrize("questions", [["why did sales drop last week"], ["sales last week", "why?"]])
def test_a_question_that_asks_why_is_sent_with_its_explanation(shop, webhook, questions):
    service = shop.service()
    operator = service.project.operator()
    for message in (*questions, "send this to team every Monday", "yes"):
        service.ask(message, operator, "t")
    run_once(service, *service.watches.of(operator))
    assert "By factor" in webhook.posts[0]["message"]


@pytest.mark.parametrize(
    "messages",
    [
        ["sales last week including test accounts", "send me this every Monday"],
        ["sales last week", "send me this every Monday until June"],
        ["sales last week", "send me this every day at 9:15 and 17:30"],
    ],
)
def test_a_schedule_that_would_differ_from_the_request_is_declined(shop, model, messages):
    service = shop.service(model)
    answers = [service.ask(message, service.project.operator(), "t") for message in messages]
    assert [answer.status for answer in answers] == ["done", "declined"]


def test_an_alert_with_no_period_watches_yesterday(shop, add):
    service = shop.service()
    for watch in (add(service, "sales", when="gmv < 1000000"), add(service, "销售额", when="gmv < 1000000")):
        assert watch.title in ("sales yesterday", "昨天销售额")
        assert run_once(service, watch) == "sent"


def test_a_grouped_alert_explains_the_group_that_set_it_off(shop, add):
    shop.sql("UPDATE orders SET amount = amount / 20 WHERE channel = 'store' AND date(placed_at) >= '2026-03-09'")
    service = shop.service()
    operator, watch = service.project.operator(), add(service, "sales by channel last week", when="falls 80%")
    run = service.watch_runs.run_now(watch.id, operator)
    _, why = (turn.answer for turn in service.reports.thread(run.id, operator).turns)
    assert [(each.column, each.values) for each in why.query.filters] == [("orders.channel", ("store",))]


def test_a_schedule_follows_the_query_that_is_confirmed_for_its_question_later(shop, add):
    service = shop.service()
    operator, orders = service.project.operator(), service.ask("orders last week", service.project.operator())
    by_channel = service.ask("sales by channel last week", operator)
    watches = [
        add(service, "sales last week", to=()),
        add(service, "sales last week", to=(), when="> 0"),
        add(service, "how did we do last week", to=(), query=by_channel.query),
        add(service, "sales last week", to=(), query=by_channel.query),
    ]
    for question in ("sales last week", "how did we do last week"):
        service.confirmations.answer(orders.trace_id, operator, question)
    sent = [json.loads(service.watch_runs.run_now(each.id, operator).notice)["summary"] for each in watches]
    assert sent == [orders.text, orders.text, orders.text, by_channel.text]


def test_a_schedule_follows_a_word_that_moves_to_another_metric(shop, add):
    shop.edit("\nmetrics:\n", "\nmetrics:\n  a: {sql: COUNT(orders.id), synonyms: [takings]}\n")
    service = shop.service()
    watch = add(service, "takings", to=())
    shop.edit("synonyms: [takings]}", "}\n  b: {sql: COUNT(products.id), synonyms: [takings]}")
    service = shop.service()
    run = service.watch_runs.run_now(watch.id, service.project.operator())
    assert json.loads(run.notice)["summary"] == answer_of(service, "b")
