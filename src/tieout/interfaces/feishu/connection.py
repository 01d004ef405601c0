"""The long connection. The SDK acknowledges an event when its handler returns, so handlers only store it."""

import logging
from collections.abc import Callable
from typing import Any

from tieout.app import Service
from tieout.app.feishu_api import TIMEOUT_S, FeishuApi, Json
from tieout.errors import Refusal, SetupError
from tieout.interfaces.feishu.bot import Bot
from tieout.interfaces.feishu.directory import FeishuDirectory
from tieout.interfaces.feishu.events import CardClick, FeishuMessage
from tieout.interfaces.feishu.inbox import Inbox
from tieout.store.tables.feishu import Cards

log = logging.getLogger(__name__)


def serve(service: Service, ready: Callable[[str], None]) -> None:
    """Runs until it is interrupted. `ready` is given the bot's name."""
    directory = FeishuDirectory(service)
    me = _bot_info(directory.api)
    cards = Cards(service.store.database)
    inbox = Inbox(service, cards)
    bot = Bot(service, directory, cards, inbox)

    def on_message(event: Any) -> None:
        if message := FeishuMessage.read(event.event, me["open_id"]):
            inbox.put(message)

    def on_click(event: Any) -> Json:
        click = CardClick.read(event)
        accepted, toast = bot.check_click(click)
        if accepted:
            inbox.put(click)
        return {"toast": {"type": "success" if accepted else "error", "content": toast}}

    deliveries = service.deliveries.queue("feishu", bot.watches.send)
    with service.working(inbox.queue(bot.handle), deliveries, checks=[inbox.check_approvals]):
        ready(me["app_name"])
        _listen(directory.api, on_message, on_click)


def _bot_info(api: FeishuApi) -> Json:
    try:
        return dict(api.call("GET", "bot/v3/info")["bot"])
    except Refusal as refusal:
        hint = "Add the bot capability to the app and publish a version. The bot can start only after that."
        raise SetupError("feishu_refused", refusal.message, hint) from None


def _listen(api: FeishuApi, on_message: Callable[[Any], None], on_click: Callable[[Any], Json]) -> None:
    from lark_channel import EventDispatcherHandler, LogLevel, ws
    from lark_channel.ws.exception import ClientException, ServerUnreachableException

    refusals: list[Exception] = []

    class Client(ws.Client):  # type: ignore[misc]
        async def _receive_message_loop(self, connection: object) -> None:
            """When a reconnection is refused, the SDK would keep running and receive nothing."""
            try:
                await super()._receive_message_loop(connection)
            except (ClientException, ServerUnreachableException) as error:
                refusals.append(error)
                self._loop.stop()

    handlers = EventDispatcherHandler.builder("", "")
    handlers.register_p2_customized_event("im.message.receive_v1", on_message).register_p2_card_action_trigger(on_click)
    logging.getLogger("Lark").handlers.clear()  # its own handler would repeat each line on standard output
    network = {"handshake_timeout": TIMEOUT_S, "trust_env_proxy": True}  # by default only its other calls use a proxy
    client = Client(api.app_id, api.secret, LogLevel.WARNING, handlers.build(), api.url, **network)
    client.on_reconnecting = lambda: log.warning("There is no connection to Feishu. It is being made again.")
    client.on_reconnected = lambda: log.info("The connection to Feishu is back.")
    try:
        client.start()
    except (ClientException, ServerUnreachableException, RuntimeError) as error:
        hint = "Check that the app is published, and that it takes events by long connection."
        raise SetupError("feishu_refused", f"Feishu refused the connection: {(*refusals, error)[0]}.", hint) from None
