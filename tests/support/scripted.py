"""An OpenAI-compatible server that replies from a script, so that the real client is tested over real HTTP."""

import json
from dataclasses import dataclass, field

from tests.support.standin import StandIn

USAGE = {"prompt_tokens": 1000, "completion_tokens": 100}
DONE = "data: [DONE]\n\n"


@dataclass
class Raw:
    """A whole HTTP reply, in place of a completion. An iterator as its body is sent part by part."""

    status: int
    body: str = '{"error": {"message": "scripted failure"}}'
    headers: dict = field(default_factory=lambda: {"retry-after-ms": "1"})


@dataclass
class CutOff:
    text: str
    finish_reason: str = "length"


def event(delta=None, finish_reason=None, **more):
    """One chunk of a streamed completion."""
    chunk = {"choices": [{"index": 0, "delta": delta or {}, "finish_reason": finish_reason}], **more}
    return f"data: {json.dumps(chunk, ensure_ascii=False)}\n\n"


def stream(parts):
    return Raw(200, iter(parts), {"Content-Type": "text/event-stream"})


class ScriptedModel(StandIn):
    """Each reply is text, a plan as a dict, a `Raw`, a `CutOff`, or a function from the request to one of those."""

    def __init__(self):
        super().__init__()
        self.replies, self.requests, self.keys, self.paths = [], [], [], []
        self._server.handle_error = lambda *_: None  # a client that timed out has hung up
        self.url += "/v1"

    def will_say(self, *replies):
        self.replies += replies

    def told(self, index=-1):
        """All that was said to the model in one request."""
        return "\n".join(message["content"] for message in self.requests[index]["messages"])

    def reply(self, request):
        self.keys.append(request.headers["Authorization"])
        self.paths.append(request.target)
        raw = self._next(json.loads(request.body))
        return raw.status, raw.body, raw.headers

    def _next(self, request):
        self.requests.append(request)
        reply = self.replies.pop(0) if self.replies else Raw(418, '{"error": {"message": "the script has ended"}}')
        reply = reply(request) if callable(reply) else reply
        if isinstance(reply, Raw):
            return reply
        if not isinstance(reply, CutOff):
            reply = CutOff(reply if isinstance(reply, str) else json.dumps(reply, ensure_ascii=False), "stop")
        if not request.get("stream"):
            choice = {"message": {"role": "assistant", "content": reply.text}, "finish_reason": reply.finish_reason}
            return Raw(200, json.dumps({"choices": [choice], "usage": USAGE}))
        pieces = [event({"content": reply.text[start : start + 40]}) for start in range(0, len(reply.text), 40)]
        usage = event(choices=[], usage=USAGE) if request.get("stream_options") else ""
        events = event({"role": "assistant"}), *pieces, event(finish_reason=reply.finish_reason), usage, DONE
        return stream(["".join(events)])


def sql_plan(*statements, **more):
    return {"steps": [{"sql": statement} for statement in statements], **more}
