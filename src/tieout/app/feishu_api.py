"""Feishu's open platform, for the bot and for sign-in. It replaces an expired token, and waits out a rate limit."""

import io
import json
import time
from collections.abc import Callable, Iterator
from typing import Any

from tieout.errors import Refusal, SetupError, Unavailable, missing_extra
from tieout.project.specs import ProviderSpec

try:
    import lark_channel
    from lark_channel.api.im.v1.model.create_image_request import CreateImageRequest
    from lark_channel.core import AccessTokenType, HttpMethod
    from lark_channel.core.cache import LocalCache
    from lark_channel.core.exception import ObtainAccessTokenException
    from lark_channel.core.model import BaseRequest
    from lark_channel.core.token import TokenManager
except ModuleNotFoundError:
    raise missing_extra("feishu", "Feishu") from None

Json = dict[str, Any]

TIMEOUT_S = 10
ATTEMPTS = 4
MAX_WAIT_S = 60
TOKEN_INVALID = 99991663
RATE_LIMITED = frozenset({99991400, 230020, 11232})
"""The limits for the app, one chat and the company. The SDK's own table has the first two as other faults."""
STILL_SENDING = 230049
"""An earlier try with the same `uuid` has not finished."""
QUOTA_USED_UP = 99991403
"""It comes with status 429, like a rate limit, but lasts until the month ends."""
HINTS = {230013: "Add the person to the app's availability range (可用范围), and publish a version."}


class FeishuApi:
    def __init__(self, spec: ProviderSpec) -> None:
        self.url, self.app_id = spec.issuer.rstrip("/"), spec.client_id
        self.secret = spec.client_secret.get_secret_value() if spec.client_secret else ""
        builder = lark_channel.Client.builder().app_id(self.app_id).app_secret(self.secret)
        self._client = builder.domain(self.url).timeout(TIMEOUT_S).build()

    def call(self, method: str, path: str, body: Json | None = None, **query: object) -> Json:
        """Calls with the app's own token."""
        return self._with_retries(lambda: self._client.request(_request(method, path, body, query)))

    def pages(self, path: str, **query: object) -> Iterator[Json]:
        while True:
            yield (page := self.call("GET", path, None, **query)["data"])
            if not page["has_more"]:
                return
            query["page_token"] = page["page_token"]

    def upload(self, png: bytes) -> str:
        """The key by which a card shows the image."""

        def send() -> Any:
            form = {"image_type": "message", "image": ("chart.png", io.BytesIO(png), "image/png")}
            return self._client.im.v1.image.create(CreateImageRequest.builder().request_body(form).build())

        return str(self._with_retries(send)["data"]["image_key"])

    def _with_retries(self, send: Callable[[], Any]) -> Json:
        for attempt in range(ATTEMPTS):
            response, reply = self._send(send)
            if (code := reply.get("code")) == 0:
                return reply
            if code == QUOTA_USED_UP:
                hint = "It renews on the first of the month. A Feishu administrator can raise it by upgrading the plan."
                raise SetupError("feishu_quota", "The company's monthly quota of Feishu API calls is used up.", hint)
            if code == TOKEN_INVALID:
                TokenManager.cache = LocalCache()  # the SDK would keep the token until its stated end
            elif code in {*RATE_LIMITED, STILL_SENDING} or response.status_code == 429 or response.status_code >= 500:
                headers = {name.lower(): value for name, value in response.headers.items()}
                time.sleep(min(float(headers.get("x-ogw-ratelimit-reset", 2**attempt)), MAX_WAIT_S))
            else:
                message = f"Feishu refused, with code {code}: {reply.get('msg')}"
                raise Refusal("feishu_refused", message, HINTS.get(code or 0, ""))
        raise Unavailable("feishu_unavailable", f"Feishu keeps failing, with code {code}.", "Try again soon.")

    def _send(self, send: Callable[[], Any]) -> tuple[Any, Json]:
        try:
            response = send().raw
            return response, json.loads(response.content)
        except ObtainAccessTokenException as error:
            message = f"Feishu gave the app no token, with code {error.code}: {error.msg}."
            hint = "Check `client_id` and `client_secret` under `signin` against the app's credentials."
            raise Unavailable("feishu_unavailable", message, hint) from None
        except (OSError, ValueError):
            hint = "Try again. If it lasts, check `issuer` under `signin`, and the network."
            raise Unavailable("feishu_unavailable", f"{self.url} gave no usable reply.", hint) from None


def _request(method: str, path: str, body: Json | None, query: Json) -> Any:
    builder = BaseRequest.builder().http_method(HttpMethod[method]).uri(f"/open-apis/{path}")
    builder.headers({"Content-Type": "application/json; charset=utf-8"}).token_types({AccessTokenType.TENANT})
    return builder.queries(list(query.items())).body(body).build()
