"""The ways in which providers differ and fail."""

import itertools
import json
import math
import threading
import time
from types import SimpleNamespace

import httpx2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.scripted import DONE, CutOff, Raw, ScriptedModel, event, sql_plan, stream
from tieout.agent.model import ChatModel
from tieout.agent.model.reply import ReplyReader
from tieout.agent.plan import AgentPlan, PlanStep, read_plan
from tieout.engines.cancellation import Cancellation
from tieout.errors import Refusal, SetupError, Unavailable
from tieout.project import Caller, Settings
from tieout.project.settings import load_settings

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
        ("stream_options", "Extra inputs are not permitted: stream_options"),
        ("stream", "Your organization must be verified to stream this model."),
        ("max_tokens", "Range of max_tokens should be [1, 8192]"),
        ("max_tokens", "This model's maximum context length is 8192 tokens. However, you requested 32010 tokens."),
        ("max_tokens", "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."),
    ],
)
def test_an_option_that_is_rejected_is_left_out_from_then_on(model, option, words):
    model.will_say(*[rejecting(option, words)] * 3)
    chat = client(model)
    assert [chat.complete(HELLO, as_json=True).text for _ in range(2)] == ["fine", "fine"]
    assert len(model.requests) == 3
    assert {"max_tokens", "max_completion_tokens"} & model.requests[-1].keys()


def test_a_rate_limit_is_waited_out(model):
    model.will_say(Raw(429), Raw(503), "fine")
    assert client(model, input_price=2, output_price=10).complete(HELLO).cost == pytest.approx(0.003)


@pytest.mark.parametrize(("asked_s", "left_s"), [("61", math.inf), ("30", 20)])
def test_a_pause_that_is_too_long_is_not_begun(model, asked_s, left_s):
    model.will_say(Raw(429, headers={"Retry-After": asked_s}), "fine")
    with pytest.raises(Unavailable, match="rate limit"):
        client(model).complete(HELLO, deadline=time.monotonic() + left_s)


def test_a_second_model_takes_over_and_never_gets_the_first_key(model, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-someone-elses")
    model.will_say(*[Raw(429)] * 3)
    with ScriptedModel() as other:
        other.will_say("fine")
        chat = client(model, api_key="sk-first", fallback_model="second", fallback_base_url=other.url)
        assert chat.complete(HELLO).model == "second"
    assert model.keys == ["Bearer sk-first"] * 3
    assert other.keys == [None]


@pytest.mark.parametrize(("end", "query"), [("", ""), ("/", ""), ("?api-version=1", "?api-version=1")])
def test_the_base_url_is_taken_as_providers_write_it(model, end, query):
    model.will_say("fine")
    ChatModel("first", Settings(base_url=model.url + end)).complete(HELLO)
    assert model.paths == [f"/v1/chat/completions{query}"]


def test_a_redirect_is_followed_but_the_key_stays_with_its_host(model):
    with ScriptedModel() as other:
        other.will_say("fine")
        model.will_say(Raw(308, "", {"Location": other.url}))
        assert client(model, api_key="sk-first").complete(HELLO).text == "fine"
    assert other.keys == [None]


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (Raw(401, '{"error": {"message": "Incorrect API key provided: sk-secret"}}'), "TIEOUT_API_KEY"),
        (Raw(400, '{"error": {"message": "sk-secret has no credit"}}'), "no credit"),
        (Raw(403, '{"error": {"message": "sk-secret: Country not supported"}}'), "Country not supported"),
        (Raw(403, json.dumps({"error": {"message": "模型未开通"}})), "模型未开通"),
        (Raw(200, '{"error": {"code": 402, "message": "Insufficient credits"}}'), "Insufficient credits"),
        (Raw(200, '{"choices": null, "base_resp": {"status_msg": "no balance"}}'), "no balance"),
        (Raw(404), "/v1"),
        (Raw(429), "rate limit"),
        (Raw(200, "<html>Welcome</html>", {"Content-Type": "text/html"}), "OpenAI-compatible"),
        (Raw(200, '{"choices": []}'), "OpenAI-compatible"),
    ],
)
def test_a_failure_names_its_fix_and_never_the_key(model, reply, said):
    model.will_say(*[reply] * 3)
    with pytest.raises(Unavailable, match=said) as caught:
        client(model, api_key="sk-secret").complete(HELLO)
    assert "sk-secret" not in str(caught.value)


def test_a_model_that_hangs_is_given_up_on(model):
    released = threading.Event()
    model.will_say(*[lambda _: released.wait(30) and "late"] * 3)
    with pytest.raises(Unavailable, match="did not reply in time"):
        client(model, model_timeout_s=0.05).complete(HELLO)
    released.set()


def test_a_request_is_streamed_with_room_to_think_and_no_temperature(model):
    model.will_say("fine")
    client(model).complete(HELLO)
    options = {"stream": True, "stream_options": {"include_usage": True}, "max_tokens": 32000}
    assert model.requests == [{"model": "first", "messages": HELLO, **options}]


def test_extra_fields_add_replace_and_remove_and_stay_with_their_model(model):
    model.will_say(Raw(418), "fine")
    extra = '{"temperature": 0.6, "max_completion_tokens": 9, "stream": false, "response_format": null}'
    chat = client(model, extra_body=extra, fallback_model="second", fallback_extra_body='{"enable_thinking": false}')
    chat.complete(HELLO, as_json=True)
    first, second = model.requests
    options = {"temperature": 0.6, "max_completion_tokens": 9, "stream": False}
    assert first == {"model": "first", "messages": HELLO, **options}
    assert (second["enable_thinking"], "temperature" in second) == (False, False)


@pytest.mark.parametrize("extra", ["temperature=0", "[1]", '{"messages": []}'])
def test_extra_fields_must_be_a_json_object_of_options(tmp_path, monkeypatch, extra):
    monkeypatch.setenv("TIEOUT_EXTRA_BODY", extra)
    with pytest.raises(SetupError, match="TIEOUT_EXTRA_BODY is not valid"):
        load_settings(tmp_path)


def test_a_prompt_that_is_too_long_does_not_cost_later_requests_their_limit(model):
    model.will_say(*[Raw(400, '{"error": {"message": "Too many input tokens"}}')] * 3, "fine")
    chat = client(model)
    with pytest.raises(Unavailable, match="TIEOUT_CONTEXT_TOKENS"):
        chat.complete(HELLO)
    chat.complete(HELLO)
    assert model.requests[-1]["max_tokens"] == 32000


@pytest.fixture
def clock(monkeypatch):
    """The reader's clock, which moves on by 50 seconds whenever it is read."""
    ticks = itertools.count(step=50)
    monkeypatch.setattr("tieout.agent.model.reply.time", SimpleNamespace(monotonic=lambda: next(ticks)))


def dripping(*parts, forever=None):
    """Pauses between the parts, so that they tend to arrive one by one."""
    endless = itertools.repeat(forever) if forever else ()
    return lambda _: stream(time.sleep(0.005) or part for part in itertools.chain(parts, endless))


def test_a_model_may_think_for_longer_than_the_timeout(model, clock):
    thinking = [event({"reasoning_content": "Let me see. "})] * 20
    model.will_say(dripping(*thinking, event({"content": "fine"}, "stop") + DONE))
    reply = client(model).complete(HELLO)
    assert (reply.text, len(model.requests)) == ("fine", 1)
    assert reply.output_tokens > 20


@pytest.mark.parametrize("keep_alive", [": keep-alive\n\n", "\n", event({"role": "assistant", "content": ""})])
def test_keep_alive_lines_do_not_put_off_the_timeout(model, clock, keep_alive):
    model.will_say(*[dripping(forever=keep_alive)] * 3)
    with pytest.raises(Unavailable, match="did not reply in time"):
        client(model).complete(HELLO)
    assert len(model.requests) == 2


def test_cancelling_stops_the_stream_and_records_what_was_spent(model):
    cancellation, spent = Cancellation(), []
    model.will_say(lambda request: cancellation.cancel() or dripping(forever=event({"content": "la "}))(request))
    with cancellation.scope(), pytest.raises(Unavailable, match="cancelled"):
        client(model).complete(HELLO, record=spent.append)
    assert [reply.text[:2] for reply in spent] == ["la"]


HALF = event({"content": "half a"})
OVERLOADED = {"code": 502, "message": "Provider disconnected"}


@pytest.mark.parametrize(
    ("failure", "said"),
    [
        (Raw(200, "\n \n" + json.dumps({"error": OVERLOADED})), "Provider disconnected"),
        (Raw(200, json.dumps({"choices": [{"message": {"content": "half"}, "error": OVERLOADED}]})), "disconnected"),
        (dripping(HALF, event(finish_reason="error", error=OVERLOADED | {"code": "server_error"})), "disconnected"),
        (dripping(HALF, 'data: {"error": "out of memory"}\n\n'), "out of memory"),
        (dripping(HALF, "event: error\ndata: upstream died\n\n", DONE), "upstream died"),
        (dripping(HALF, 'data: {"object": "error", "message": "no memory", "code": 500}\n\n', DONE), "no memory"),
        (dripping(HALF), "broke off"),
        (CutOff("half a", "insufficient_system_resource"), "insufficient_system_resource"),
    ],
)
def test_a_failure_inside_a_200_is_retried_and_then_reported(model, failure, said):
    model.will_say(failure, "fine", *[failure] * 3)
    assert client(model).complete(HELLO).text == "fine"
    with pytest.raises(Unavailable, match=said):
        client(model).complete(HELLO)
    assert not model.replies


@pytest.mark.parametrize("finish_reason", ["content_filter", "error", "aborted"])
def test_half_a_sentence_is_never_the_answer(shop, model, finish_reason):
    model.will_say(sql_plan("SELECT COUNT(*) AS n FROM customers"), *[CutOff("There are {n}, but", finish_reason)] * 3)
    answer = shop.service(model).ask("how large is our following", Caller("ann"))
    assert answer.status == "done"
    assert "There are" not in answer.text


@pytest.mark.parametrize(
    "last",
    [
        event(choices=[], usage={"prompt_tokens": 7, "completion_tokens": 9}),
        event(choices=[{"delta": {}, "usage": {"prompt_tokens": 7, "completion_tokens": 9}}]),
        event(usage={"prompt_tokens": 7, "completion_tokens": 1, "total_tokens": 16}),
    ],
)
def test_tokens_are_counted_wherever_the_provider_reports_them(model, last):
    model.will_say(dripping(event(choices=[]), event({"content": "fine"}, "stop"), last))
    reply = client(model).complete(HELLO)
    assert (reply.input_tokens, reply.output_tokens) == (7, 9)


@given(st.lists(st.text(st.sampled_from("a销 \n\r\u2028\x85:{")), max_size=5), st.integers(1, 60))
def test_a_stream_is_read_whole_however_it_is_split(pieces, size):
    sent = "".join((": hello\n\n", *(event({"content": piece}) for piece in pieces), DONE)).encode()
    blocks = (sent[start : start + size] for start in range(0, len(sent), size))
    reader = ReplyReader(math.inf, math.inf)
    reader.read(httpx2.Response(200, content=blocks, request=httpx2.Request("POST", "http://model.invalid")))
    assert reader.text == "".join(pieces)


def test_a_byte_order_mark_costs_no_text(model):
    model.will_say(dripping("\ufeff" + HALF, event({"content": " day"}, "stop"), DONE))
    assert client(model).complete(HELLO).text == "half a day"


def test_a_finished_reply_is_kept_if_its_stream_never_ends():
    blocks = itertools.chain([event({"content": "fine"}, "stop").encode()], itertools.repeat(b": ping\n\n"))
    reader = ReplyReader(0, math.inf)
    reader.read(httpx2.Response(200, content=blocks, request=httpx2.Request("POST", "http://model.invalid")))
    assert reader.text == "fine"


def test_tokens_are_estimated_where_none_are_reported(model):
    model.will_say(Raw(200, '{"choices": [{"message": {"content": "a reply of some length"}}]}'))
    assert client(model).complete(HELLO).output_tokens > 0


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
    plan = AgentPlan(steps=(PlanStep(sql=sql),))
    assert read_plan(f"{before}\n{plan.compact()}{after}") == plan


@given(st.text('{}[]":,steps lokaqy01'))
def test_text_with_no_plan_is_refused(text):
    with pytest.raises(Refusal):
        read_plan(text)


def test_a_stored_plan_may_have_its_tool_calls_under_look():
    assert read_plan('{"look": [{"tool": "list_tables"}]}').compact() == '{"tools":[{"tool":"list_tables"}]}'


def test_a_reply_may_come_in_parts(shop, model):
    parts = [{"type": "thinking"}, {"type": "text", "text": '{"decline": '}, {"type": "text", "text": '"No weather."}'}]
    model.will_say(Raw(200, json.dumps({"choices": [{"message": {"content": parts}}]})))
    assert shop.service(model).ask("will it rain", Caller("ann")).message == "No weather."
