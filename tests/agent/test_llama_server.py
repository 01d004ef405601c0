"""The wire protocol against a real server, whose model answers nonsense. Opt in with LLAMA_SERVER=path/to/it."""

import json
import os

import pytest

from tests.support.llama import llama_server
from tieout.agent.model import ChatModel
from tieout.project import Caller, Settings

QUESTIONS = (
    "How many orders were squeezed into weekends?",
    "Which customers bought a tent and a sleeping bag?",
    "What is the median order amount?",
    "Why did sales fall in February?",
    "List the products that nobody has refunded.",
    "周末挤进来的订单有多少？",
    "复购率最高的城市是哪个？",
    "分析一下下降最多的大区",
    "删掉所有测试订单",
    "今天天气怎么样",
)

pytestmark = pytest.mark.skipif("LLAMA_SERVER" not in os.environ, reason="Opt in: set LLAMA_SERVER to a llama-server.")


@pytest.fixture(scope="module")
def base_url(tmp_path_factory):
    with llama_server(os.environ["LLAMA_SERVER"], tmp_path_factory.mktemp("llama")) as url:
        yield url


def test_a_streamed_reply_equals_a_whole_one(base_url):
    def complete(**extra):
        settings = Settings(base_url=base_url, max_output_tokens=3, extra_body=json.dumps({"temperature": 0, **extra}))
        reply = ChatModel("smollm", settings).complete([{"role": "user", "content": "Count to fifty."}])
        return reply.text, reply.cut_off, reply.input_tokens, reply.output_tokens

    streamed = complete()
    assert streamed == complete(stream=False)
    assert (streamed[1], streamed[3]) == (True, 3)


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_question_ends_tied_out_or_in_a_clear_failure(shop, base_url, question):
    limits = {"model_timeout_s": 600, "question_timeout_s": 1800, "context_tokens": 200, "max_output_tokens": 40}
    service = shop.service(model="smollm", base_url=base_url, **limits)
    answer = service.ask(question, Caller("ann"))
    print(answer.status, answer.usage, answer.text)  # noqa: T201
    assert answer.usage.model_calls
    assert answer.text
    assert (answer.error or {}).get("code") not in ("internal_error", "model_error")
    if answer.report:
        ids = [section.query_id for section in answer.report.sections]
        assert service.call("verify_answer", {"text": answer.text, "query_ids": ids}, Caller("ann"))["ok"]
