"""The ways in which providers differ and fail."""

import json
import math
import threading
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.scripted import CutOff, Raw, ScriptedModel
from tieout.agent.model import ChatModel
from tieout.agent.plan import Plan, Step, read_plan
from tieout.errors import Refusal, Unavailable
from tieout.project import Caller, Settings

HELLO = [{"role": "user", "content": "hello"}]


def client(model, **settings):
    return ChatModel("first", Settings(base_url=model.url, **settings))


def rejecting(option, words):
    return lambda request: Raw(400, f'{{"error": {{"message": "{words}"}}}}') if option in request else "fine"


@pytest.mark.parametrize(
    ("option", "words"),
    [
        ("response_format", "This response_format type is unavailable now"),
        ("response_format", "Json mode response is not supported when enable_thinking is true"),
        ("temperature", "Unsupported value: 'temperature' does not support 0 with this model"),
        ("max_tokens", "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."),
    ],
)
def test_an_option_that_is_rejected_is_left_out_from_then_on(model, option, words):
    model.will_say(*[rejecting(option, words)] * 3)
    chat = client(model)
    assert [chat.complete(HELLO, True, 5).text for _ in range(2)] == ["fine", "fine"]
    assert len(model.requests) == 3
    assert {"max_tokens", "max_completion_tokens"} & model.requests[-1].keys()


def test_a_rate_limit_is_waited_out(model):
    model.will_say(Raw(429), Raw(503), "fine")
    assert client(model, input_price=2, output_price=10).complete(HELLO, False, 5).cost == pytest.approx(0.003)


@pytest.mark.parametrize(("asked_s", "left_s"), [("61", math.inf), ("30", 20)])
def test_a_pause_that_is_too_long_is_not_begun(model, asked_s, left_s):
    model.will_say(Raw(429, headers={"Retry-After": asked_s}), "fine")
    with pytest.raises(Unavailable, match="rate limit"):
        client(model).complete(HELLO, False, 5, time.monotonic() + left_s)


def test_a_second_model_takes_over_and_never_gets_the_first_key(model, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-someone-elses")
    model.will_say(*[Raw(429)] * 3)
    with ScriptedModel() as other:
        other.will_say("fine")
        chat = client(model, api_key="sk-first", fallback_model="second", fallback_base_url=other.url)
        assert chat.complete(HELLO, False, 5).model == "second"
    assert model.keys == ["Bearer sk-first"] * 3
    assert other.keys == [None]


@pytest.mark.parametrize(("end", "query"), [("", ""), ("/", ""), ("?api-version=1", "?api-version=1")])
def test_the_base_url_is_taken_as_providers_write_it(model, end, query):
    model.will_say("fine")
    ChatModel("first", Settings(base_url=model.url + end)).complete(HELLO, False, 5)
    assert model.paths == [f"/v1/chat/completions{query}"]


def test_a_redirect_is_followed_but_the_key_stays_with_its_host(model):
    with ScriptedModel() as other:
        other.will_say("fine")
        model.will_say(Raw(308, "", {"Location": other.url}))
        assert client(model, api_key="sk-first").complete(HELLO, False, 5).text == "fine"
    assert other.keys == [None]


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (Raw(401, '{"error": {"message": "Incorrect API key provided: sk-secret"}}'), "TIEOUT_API_KEY"),
        (Raw(400, '{"error": {"message": "sk-secret has no credit"}}'), "no credit"),
        (Raw(404), "/v1"),
        (Raw(429), "rate limit"),
        (Raw(200, "<html>Welcome</html>", {"Content-Type": "text/html"}), "OpenAI-compatible"),
        (Raw(200, '{"choices": []}'), "OpenAI-compatible"),
    ],
)
def test_a_failure_names_its_fix_and_never_the_key(model, reply, said):
    model.will_say(*[reply] * 3)
    with pytest.raises(Unavailable, match=said) as caught:
        client(model, api_key="sk-secret").complete(HELLO, False, 5)
    assert "sk-secret" not in str(caught.value)


def test_a_model_that_hangs_is_given_up_on(model):
    released = threading.Event()
    model.will_say(*[lambda _: released.wait(30) and "late"] * 3)
    with pytest.raises(Unavailable, match="did not reply in time"):
        client(model).complete(HELLO, False, 0.05)
    released.set()


def test_tokens_are_estimated_where_none_are_reported(model):
    model.will_say(Raw(200, '{"choices": [{"message": {"content": "a reply of some length"}}]}'))
    assert client(model).complete(HELLO, False, 5).output_tokens > 0


@pytest.mark.parametrize(
    "replies",
    [
        ['```json\n{"decline": "No."}\n```'],
        ['<think>Perhaps {"decline": "Yes."}</think>\nHere is my plan {as asked}: {"decline": "No.", "steps": null}'],
        ['Perhaps {"decline": "Yes."}</think>{"decline": "No."}'],
        [CutOff('{"steps": [{"sql": "SELECT'), '{"decline": "No."}'],
        ["I think the answer is 42.", '{"steps": [{}]}', '{"decline": "No."}'],
    ],
)
def test_a_plan_is_found_in_untidy_replies(shop, model, replies):
    model.will_say(*replies)
    assert shop.service(model).ask("what is the meaning of life", Caller("ann")).message == "No."


def test_a_model_that_never_plans_ends_in_a_clear_failure(shop, model):
    model.will_say("la", "la la", "la la la")
    answer = shop.service(model).ask("what is the meaning of life", Caller("ann"))
    assert (answer.status, answer.error["code"]) == ("failed", "bad_plan")


@given(st.text(max_size=15), st.text(min_size=1), st.text())
def test_a_plan_survives_any_text_around_it(before, sql, after):
    plan = Plan(steps=(Step(sql=sql),))
    assert read_plan(f"{before}\n{plan.compact()}{after}") == plan


@given(st.text('{}[]":,steps lokaqy01'))
def test_text_with_no_plan_is_refused(text):
    with pytest.raises(Refusal):
        read_plan(text)


def test_a_reply_may_come_in_parts(shop, model):
    parts = [{"type": "thinking"}, {"type": "text", "text": '{"decline": '}, {"type": "text", "text": '"No weather."}'}]
    model.will_say(Raw(200, json.dumps({"choices": [{"message": {"content": parts}}]})))
    assert shop.service(model).ask("will it rain", Caller("ann")).message == "No weather."
