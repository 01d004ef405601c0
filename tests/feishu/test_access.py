"""Who is answered, with what role, and in front of whom."""

import pytest

from tests.feishu.helpers import DRAFT, OPEN, PLAN, answered, rows
from tests.feishu.standin import RefusedError, new_id
from tests.support.scripted import sql_plan

PHONES = sql_plan("SELECT phone FROM customers ORDER BY id LIMIT 1"), "It is {phone}."
ALONE = "sent you this answer directly"


def sent_alone(feishu, asker, card):
    """The group has seen nothing but progress and the notice."""
    card.shows(ALONE)
    assert all(len(version["body"]["elements"]) == 1 and "header" not in version for version in card.versions)
    return feishu.sent_to(asker)[-1]


def test_each_person_is_answered_with_their_role(feishu, ann):
    everything, east = (rows(feishu.say(each, "sales last month")) for each in (ann, feishu.hire("east")))
    assert float(east[0][0].replace(",", "")) < float(everything[0][0].replace(",", ""))


def test_whoever_is_not_let_in_gets_nothing(feishu, model):
    left = feishu.hire("staff", status={"is_resigned": True})
    for person in (feishu.hire("canteen"), left, new_id("ou")):
        assert person in feishu.say(person, OPEN).shows("no access").text
    assert not model.requests


def test_a_claim_that_the_app_may_not_read_lets_nobody_in(feishu, ann):
    del feishu.people[ann]["department_ids"]
    feishu.say(ann, "sales last month").shows("contact:user.department:readonly")


def test_a_click_is_checked_against_the_directory_as_it_is_now(feishu, ann):
    card = feishu.say(ann, "revenue last month")
    button = card.button("roduct")
    feishu.people[ann]["department_ids"] = ["canteen"]
    feishu.click(ann, card, button)
    card.shows("no access")


def test_a_group_is_answered_when_mentioned_and_a_reply_follows_on(feishu, ann):
    group = feishu.group(ann, *(feishu.hire("staff") for _ in range(120)))
    aside = feishu.deliver(feishu.message(ann, "sales last month", group, mention="ou_bob"))
    card = answered(feishu.say(ann, "refunds last month", group))
    assert "/#/shared/" in card.button("Open")["behaviors"][0]["default_url"]
    answered(feishu.say(ann, "sales last week", group))
    assert "Refunds" in answered(feishu.say(ann, "what about January?", group, reply_to=card)).text
    assert not feishu.replies(aside)
    assert not feishu.sent_to(ann)


@pytest.mark.parametrize(
    ("asker", "member", "question", "script"),
    [
        pytest.param("staff", "east", "sales last month", (), id="a member sees fewer rows"),
        pytest.param("staff", "canteen", "sales last month", (), id="a member has no access"),
        pytest.param("data", "data", "sales last month, including test accounts", (), id="a waived rule"),
        pytest.param("support", "support", "What is the first phone?", PHONES, id="an unmasked value"),
        pytest.param("support", "support", "details of customer 1", (), id="an unmasked record"),
        pytest.param("support", "support", "revenue last month", (), id="options for a role that unmasks"),
        pytest.param(
            "staff", "east", "Whose?", ({"ask": [{"question": "Which?", "options": ["西南"]}]},), id="options"
        ),
    ],
)
def test_an_answer_that_rests_on_extra_rights_goes_to_the_asker_alone(feishu, model, asker, member, question, script):
    model.will_say(*script)
    asker = feishu.hire(asker)
    card = feishu.say(asker, question, feishu.group(asker, feishu.hire(member)))
    assert sent_alone(feishu, asker, card).parts("button")
    assert len(model.requests) == len(script)


def test_a_thread_that_has_gone_private_stays_so(feishu):
    asker = feishu.hire("support")
    group = feishu.group(asker, feishu.hire("staff"))
    sent_alone(feishu, asker, card := feishu.say(asker, "details of customer 1", group))
    answered(feishu.say(asker, "refunds last month"))
    assert "Refunds" in sent_alone(feishu, asker, feishu.say(asker, "what about January?", group, reply_to=card)).text


def test_a_group_sees_what_each_member_could_have_asked(feishu, ann, model):
    east = feishu.hire("east")
    assert rows(feishu.say(east, "sales last month", feishu.group(east, feishu.hire("east"), ann)))
    model.will_say(PLAN, DRAFT)
    feishu.say(ann, OPEN, feishu.group(ann, feishu.hire("support"))).shows("Weekends had")


def test_a_group_whose_members_are_not_all_known_sees_nothing(feishu, ann):
    assert rows(sent_alone(feishu, ann, feishu.say(ann, "sales last month", feishu.group(ann, "ou_guest"))))

    def refuse(_, path, __):
        if path.endswith("/members"):
            raise RefusedError(99991672, "Access denied.")

    feishu.before = refuse
    private = sent_alone(feishu, ann, feishu.say(ann, "refunds last month", feishu.group(ann)))
    assert "Refunds" in answered(feishu.say(ann, "what about January?", reply_to=private)).text


def test_an_edit_of_people_holds_for_the_next_message(feishu, bot_shop):
    temp = feishu.hire("temps")
    feishu.say(temp, "sales last month").shows("no access")
    bot_shop.edit("{department_ids: staff}", "{department_ids: [staff, temps]}")
    assert rows(feishu.say(temp, "sales last month"))
