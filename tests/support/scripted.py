"""An OpenAI-compatible server that replies from a script, so that the real client is tested over real HTTP."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Raw:
    """A whole HTTP reply, in place of a completion."""

    status: int
    body: str = '{"error": {"message": "scripted failure"}}'
    headers: dict = field(default_factory=lambda: {"retry-after-ms": "1"})


@dataclass
class CutOff:
    text: str


class ScriptedModel:
    """Each reply is text, a plan as a dict, a `Raw`, a `CutOff`, or a function from the request to one of those."""

    def __init__(self):
        self.replies, self.requests, self.keys, self.paths = [], [], [], []
        model = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                model.keys.append(self.headers["Authorization"])
                model.paths.append(self.path)
                reply = model._reply(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
                self.send_response(reply.status)
                for name, value in {"Content-Type": "application/json", **reply.headers}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(reply.body.encode())

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *_: None  # a client that timed out has hung up
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def will_say(self, *replies):
        self.replies += replies

    def told(self, index=-1):
        """All that was said to the model in one request."""
        return "\n".join(message["content"] for message in self.requests[index]["messages"])

    def _reply(self, request):
        self.requests.append(request)
        reply = self.replies.pop(0) if self.replies else Raw(418, '{"error": {"message": "the script has ended"}}')
        reply = reply(request) if callable(reply) else reply
        if isinstance(reply, Raw):
            return reply
        cut = isinstance(reply, CutOff)
        text = reply.text if cut else reply if isinstance(reply, str) else json.dumps(reply, ensure_ascii=False)
        choice = {"message": {"role": "assistant", "content": text}, "finish_reason": "length" if cut else "stop"}
        return Raw(200, json.dumps({"choices": [choice], "usage": {"prompt_tokens": 1000, "completion_tokens": 100}}))


def sql_plan(*statements, **more):
    return {"steps": [{"sql": statement} for statement in statements], **more}
