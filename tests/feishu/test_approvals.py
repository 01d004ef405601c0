"""Fixes and reads that wait for a person, from the question to the approver's click to the asker's answer."""

import json

import pytest

from tests.feishu.helpers import answered, rows
from tests.support.server import eventually


@pytest.fixture
def approver(feishu):
    """They have never written to the bot."""
    yield (person := feishu.hire("data"))
    del feishu.people[person]


def proposed(feishu, model, approver, order, *members):
    """The asker, their card, and the approver's."""
    asker, before = feishu.hire("ops"), len(feishu.sent_to(approver))
    model.will_say({"fix": f"UPDATE orders SET amount = 7 WHERE id = {order}"})
    card = feishu.say(asker, f"Set the amount of order {order} to 7", members and feishu.group(asker, *members))
    return asker, card, eventually(lambda: feishu.sent_to(approver)[before:])[0].shows("Waiting for approval")


def amount(shop, order):
    return shop.sql(f"SELECT amount FROM orders WHERE id = {order}")[0][0]


def outcome(feishu, card):
    return eventually(lambda: [each for each in feishu.cards if each.parent == card.id])[0]


def test_a_fix_is_written_at_the_approvers_click_and_at_nobody_elses(feishu, model, approver, bot_shop):
    before = amount(bot_shop, 1001)
    asker, in_group, theirs = proposed(feishu, model, approver, 1001, approver)
    in_group.shows("sent you this answer directly")
    own = feishu.sent_to(asker)[0].shows("Waiting for approval")
    assert rows(theirs)[0][0] == "1001"
    assert rows(theirs)[0][1].startswith(f"{before:g}")
    assert f"Asked by: 李雷 (feishu:{asker}), ops" in theirs.text
    assert "Approve" not in own.text

    approve = theirs.button("Approve")
    assert feishu.click(asker, theirs, approve)["type"] == "error"
    feishu.click(asker, own, approve)
    own.shows("Nobody approves a request that they made")
    assert amount(bot_shop, 1001) == before

    for _ in range(2):
        feishu.click(approver, theirs, approve)
    assert [button["text"]["content"] for button in theirs.shows("Applied.").parts("button")] == ["Open the page"]
    own.shows("Applied.")
    outcome(feishu, own).shows("1 row of orders was changed")
    assert amount(bot_shop, 1001) == 7


def test_an_approver_who_has_lost_the_role_cannot_approve(feishu, model, approver, bot_shop):
    *_, theirs = proposed(feishu, model, approver, 1002)
    feishu.people[approver]["department_ids"] = ["staff"]
    feishu.click(approver, theirs, theirs.button("Approve"))
    theirs.shows("no such request")
    assert amount(bot_shop, 1002) != 7


def test_a_rejection_reaches_the_asker_with_its_reason(feishu, model, approver, bot_shop):
    _, own, theirs = proposed(feishu, model, approver, 1003)
    feishu.click(approver, theirs, theirs.button("Reject"), reason="It was invoiced.")
    assert f"李雷 (feishu:{approver})" in outcome(feishu, own).shows("It was invoiced.").text
    assert amount(bot_shop, 1003) != 7


def test_changed_rows_need_a_new_preview_which_the_old_button_does_not_approve(feishu, model, approver, bot_shop):
    *_, theirs = proposed(feishu, model, approver, 1004)
    bot_shop.sql("UPDATE orders SET amount = 5 WHERE id = 1004")
    feishu.click(approver, theirs, old := theirs.button("Approve"))
    feishu.click(approver, theirs, renew := theirs.button("Preview again"))
    new = theirs.button("Approve")
    feishu.click(approver, theirs, renew)
    feishu.click(approver, theirs, old)
    theirs.shows("The request was edited")
    assert amount(bot_shop, 1004) == 5
    feishu.click(approver, theirs, new)
    theirs.shows("Applied.")


def test_a_request_from_another_interface_is_listed_and_its_card_follows_it(feishu, bot_shop):
    request = json.loads(bot_shop.run("fix", "UPDATE orders SET amount = 7 WHERE id <= 1500", "--json").stdout)
    late = feishu.hire("data")
    feishu.say(late, "approvals").shows("I have sent you")
    card = eventually(lambda: [each for each in feishu.sent_to(late) if "The first 100 of" in each.text])[0]
    assert bot_shop.run("approvals", "reject", request["approval"]["id"], "--reason", "Too wide", "-y").returncode == 0
    card.shows("Too wide")
    del feishu.people[late]


def test_a_sensitive_read_is_answered_once_it_is_approved(feishu, ann, model, approver):
    model.will_say({"steps": [{"sql": "SELECT SUM(pay) AS pay FROM salaries"}]}, "They come to {pay}.")
    own = feishu.say(ann, "What do the salaries come to?").shows("Waiting for approval")
    theirs = eventually(lambda: [card for card in feishu.sent_to(approver) if "salaries" in card.text])[0]
    feishu.click(approver, theirs, theirs.button("Approve"))
    assert rows(answered(outcome(feishu, own))) == [["300"]]
