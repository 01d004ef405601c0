"""Feishu's open platform on loopback, written from its documentation: the long connection, and tieout's calls."""

import base64
import email
import json
import queue
import secrets
import threading
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import parse_qs, parse_qsl, urlencode

from authlib.oauth2.rfc7636 import create_s256_code_challenge
from lark_channel.ws.pb.pbbp2_pb2 import Frame
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from tests.feishu.card_rules import faults, parts
from tests.support.server import eventually
from tests.support.standin import StandIn

APP_ID, APP_SECRET, BOT = "cli_standin", "the-app-secret", "ou_bot"
MAX_BYTES = 30 * 1024
PER_SECOND = 5


def new_id(prefix):
    return f"{prefix}_{secrets.token_hex(16)}"


class RefusedError(Exception):
    def __init__(self, code, message, status=400, headers=None):
        self.reply = status, {"code": code, "msg": message}, headers or {}


@dataclass
class Sent:
    """A card, with each version that it has had."""

    chat: str
    """A group's id, or the open id of the person in a direct chat."""
    parent: str | None
    root: str | None
    versions: list
    id: str = field(default_factory=lambda: new_id("om"))

    def parts(self, tag):
        return list(parts(self.versions[-1], tag))

    @property
    def text(self):
        cells = (cell for table in self.parts("table") for row in table["rows"] for cell in row.values())
        return "\n".join([*(part["content"] for part in self.parts("plain_text")), *cells])

    def shows(self, words):
        eventually(lambda: words in self.text, 30)
        return self

    def button(self, label):
        return eventually(lambda: [b for b in self.parts("button") if label in b["text"]["content"]], 30)[0]


class Feishu(StandIn):
    def __init__(self):
        super().__init__()
        self.people, self.groups, self.cards, self.images = {}, {}, [], {}
        self.tokens, self.browser, self.secret = set(), None, APP_SECRET
        self.is_lark = False
        self.faults = []
        """Breaches of the documented limits."""
        self.before = lambda method, path, body: None
        """May raise `RefusedError`, or wait."""
        self.after = lambda method, path: None
        self.connection, self._acks = None, defaultdict(queue.Queue)
        self._messages, self._by_uuid, self._grants, self._calls = {}, {}, {}, defaultdict(list)
        self._sockets = serve(self._connected, "127.0.0.1", 0)

    def __enter__(self):
        threading.Thread(target=self._sockets.serve_forever, daemon=True).start()
        return super().__enter__()

    def __exit__(self, *_):
        super().__exit__()
        self._sockets.shutdown()

    # What people do.

    def hire(self, department, **more):
        open_id = new_id("ou")
        status = {"is_activated": True, "is_frozen": False, "is_resigned": False}
        self.people[open_id] = {
            "open_id": open_id,
            "name": "李雷",
            "department_ids": [department],
            "status": status,
        } | more
        return open_id

    def group(self, *members):
        self.groups[chat := new_id("oc")] = list(members)
        return chat

    def message(self, sender, text, group=None, reply_to=None, mention=BOT, kind="text"):
        """The event, not yet delivered. For any kind but text, `text` is the whole content."""
        message = {
            "message_id": new_id("om"),
            "chat_id": group or new_id("oc"),
            "chat_type": "group" if group else "p2p",
            "message_type": kind,
            "content": json.dumps({"text": f"@_user_1 {text}" if group else text} if kind == "text" else text),
        }
        if group:
            message["mentions"] = [{"key": "@_user_1", "id": {"open_id": mention}, "name": "数据助手"}]
        if reply_to:
            message |= {"parent_id": reply_to.id, "root_id": reply_to.root or reply_to.id}
        self._messages[message["message_id"]] = group or sender, message.get("root_id", message["message_id"])
        return {"sender": {"sender_id": {"open_id": sender}, "sender_type": "user"}, "message": message}

    def deliver(self, event):
        assert self._push("im.message.receive_v1", event)["code"] == 200
        return event

    def say(self, *arguments, **named):
        """The card that the bot replies with."""
        event = self.deliver(self.message(*arguments, **named))
        return eventually(lambda: self.replies(event), 30)[0]

    def replies(self, event):
        return [card for card in self.cards if card.parent == event["message"]["message_id"]]

    def sent_to(self, person):
        """The cards that the bot sent them of its own accord."""
        return [card for card in self.cards if card.chat == person and not card.parent]

    def click(self, person, card, button, **form):
        """The toast."""
        action = {"form_value": form, "name": button["name"]} if form else {"value": button["behaviors"][0]["value"]}
        context = {"open_message_id": card.id, "open_chat_id": card.chat}
        event = {"operator": {"open_id": person}, "action": {"tag": "button", **action}, "context": context}
        return json.loads(base64.b64decode(self._push("card.action.trigger", event)["data"]))["toast"]

    # The long connection.

    def _connected(self, connection):
        self.connection = connection
        with suppress(ConnectionClosed):
            for data in connection:
                frame = Frame.FromString(data)
                if frame.method == 1:
                    self._acks[frame.SeqID].put(json.loads(frame.payload))
        if self.connection is connection:
            self.connection = None

    def _push(self, kind, event):
        header = {"event_id": secrets.token_hex(16), "event_type": kind, "app_id": APP_ID}
        payload = json.dumps({"schema": "2.0", "header": header, "event": event}).encode()
        frame = Frame(SeqID=secrets.randbits(48), LogID=0, service=1, method=1, payload=payload)
        for key, value in {"type": "event", "message_id": new_id("m"), "trace_id": "t", "sum": "1", "seq": "0"}.items():
            frame.headers.add(key=key, value=value)
        acks = self._acks[frame.SeqID]
        eventually(lambda: self.connection).send(frame.SerializeToString())
        return acks.get(timeout=30)

    # The API.

    def reply(self, request):
        method, url, headers, body = request.method, request.url, request.headers, request.body
        path = url.path.removeprefix("/open-apis/")
        try:
            self.before(method, path, body)
            if path == "authen/v1/authorize":
                return 302, {}, {"Location": self._authorize({k: v[0] for k, v in parse_qs(url.query).items()})}
            reply = self._open(path, headers, body) or self._as_app(method, path, parse_qs(url.query), headers, body)
            self.after(method, path)
            return 200, {"code": 0, "msg": "success"} | reply, {}
        except RefusedError as refusal:
            return refusal.reply

    def _open(self, path, headers, body):
        match path:
            case "/callback/ws/endpoint":
                self._check_app(json.loads(body), "AppID", "AppSecret", 1000040345)
                again = {"ReconnectCount": -1, "ReconnectInterval": 1, "ReconnectNonce": 1, "PingInterval": 120}
                url = f"ws://127.0.0.1:{self._sockets.socket.getsockname()[1]}/ws/v2?device_id=1&service_id=1"
                return {"data": {"URL": url, "ClientConfig": again}}
            case "auth/v3/tenant_access_token/internal":
                self._check_app(json.loads(body), "app_id", "app_secret", 10014)
                self.tokens.add(token := new_id("t"))
                return {"tenant_access_token": token, "expire": 7200}
            case "authen/v2/oauth/token" if self.is_lark:
                return {"access_token": self._redeem(json.loads(body)), "token_type": "Bearer"}
            case "/oauth/v3/token" if not self.is_lark:
                return {"access_token": self._redeem(dict(parse_qsl(body.decode()))), "token_type": "Bearer"}
            case "authen/v1/user_info":
                return {"data": {"open_id": self._grants.pop(headers["Authorization"].removeprefix("Bearer "))}}
        return None

    def _as_app(self, method, path, query, headers, body):
        if headers.get("Authorization", "").removeprefix("Bearer ") not in self.tokens:
            raise RefusedError(99991663, "Invalid access token for authorization.")
        match method, *path.split("/"):
            case "GET", "bot", "v3", "info":
                return {"bot": {"open_id": BOT, "app_name": "数据助手"}}
            case "GET", "contact", "v3", "users", "batch" if len(query["user_ids"]) <= 50:
                found = [self.people[each] for each in query["user_ids"] if each in self.people]
                return {"data": {"items": found} if found else {}}
            case "GET", "contact", "v3", "users", "find_by_department":
                staff = [
                    each for each in [*self.people.values()] if each.get("department_ids") == query["department_id"]
                ]
                return {"data": _page(staff, query, 50)}
            case "GET", "im", "v1", "chats", chat, "members":
                members = [{"member_id": each, "member_id_type": "open_id"} for each in self.groups[chat]]
                return {"data": _page(members, query, 100) | {"member_total": len(members)}}
            case "POST", "im", "v1", "images":
                return {"data": {"image_key": self._upload(headers, body)}}
            case "POST", "im", "v1", "messages" if query["receive_id_type"] == ["open_id"]:
                return self._send(body, json.loads(body)["receive_id"], None, None)
            case "POST", "im", "v1", "messages", parent, "reply":
                return self._send(body, *self._messages[parent], parent)
            case "PATCH", "im", "v1", "messages", message_id:
                next(card for card in self.cards if card.id == message_id).versions.append(self._card(body, message_id))
                return {"data": {}}
        raise self._fault(404, f"no such call: {method} {path}")

    def _check_app(self, given, id_key, secret_key, code):
        if (given[id_key], given[secret_key]) != (APP_ID, self.secret):
            raise RefusedError(code, "app secret invalid", 200)

    def _authorize(self, asked):
        self._grants[code := new_id("code")] = asked | {"person": self.browser}
        return f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"

    def _redeem(self, given):
        self._check_app(given, "client_id", "client_secret", 20002)
        asked = self._grants.pop(given["code"], {})
        challenge = create_s256_code_challenge(given["code_verifier"]) if self.is_lark else None
        if (asked.get("code_challenge"), asked.get("redirect_uri")) != (challenge, given["redirect_uri"]):
            raise RefusedError(20003, "The authorization code is not found.")
        self._grants[token := new_id("u")] = asked["person"]
        return token

    def _upload(self, headers, body):
        form = email.message_from_bytes(f"Content-Type: {headers['Content-Type']}\r\n\r\n".encode() + body)
        fields = {p.get_param("name", header="content-disposition"): p.get_payload(decode=True) for p in form.walk()}
        if fields["image_type"] != b"message" or not fields["image"].startswith(b"\x89PNG"):
            raise self._fault(234001, "Invalid request param.")
        self.images[key := new_id("img")] = fields["image"]
        return key

    def _send(self, body, chat, root, parent):
        once = json.loads(body)["uuid"]
        if once not in self._by_uuid:
            card = self._by_uuid[once] = Sent(chat, parent, root, [self._card(body, chat)])
            self._messages[card.id] = chat, root or card.id
            self.cards.append(card)
        return {"data": {"message_id": self._by_uuid[once].id}}

    def _card(self, body, target):
        self._calls[target].append(now := time.monotonic())
        if sum(now - at < 1 for at in self._calls[target]) > PER_SECOND:
            raise RefusedError(230020, "This operation triggers the frequency limit.")
        if len(body) > MAX_BYTES:
            raise self._fault(230025, "The length of the message content reaches its limit.")
        card = json.loads(json.loads(body)["content"])
        if found := list(faults(card, self.images)):
            raise self._fault(230099, f"Failed to create card content: {found}")
        return card

    def _fault(self, code, message):
        self.faults.append(message)
        return RefusedError(code, message)


def _page(items, query, most):
    start = int(query.get("page_token", [0])[0])
    end = start + min(int(query["page_size"][0]), most)
    return {"items": items[start:end], "has_more": end < len(items), "page_token": str(end)}
