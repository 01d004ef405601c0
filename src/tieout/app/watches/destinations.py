"""The places that the project file lists, and sending a message to one through Apprise."""

import logging
from collections.abc import Iterator
from typing import TYPE_CHECKING

from tieout.errors import Refusal, TieoutError, Unavailable, suggest
from tieout.project import Project

if TYPE_CHECKING:
    from apprise import NotifyBase

    from tieout.app.watches.message import Message

MAX_BYTES = 8000
"""Of a chat message. Feishu takes 20 KB of JSON, in which a Chinese character doubles in size."""
TIMEOUT_S = 60
MAX_CHARTS = 6

log = logging.getLogger(__name__)


def offered(project: Project, role: str | None, *, is_operator: bool) -> list[str]:
    """The operator owns the project file, and so may use all of them, unless they take a role."""
    return [name for name, spec in project.destinations.items() if role in spec.roles or (is_operator and not role)]


def open_destination(project: Project, name: str, role: str | None, *, is_operator: bool) -> "NotifyBase":
    from apprise import Apprise, AppriseAsset

    if name not in (names := offered(project, role, is_operator=is_operator)):
        hint = f"{suggest(name, names)} Each is listed under `destinations` in tieout.yaml, with the roles that use it."
        raise Refusal("unknown_destination", f"There is no destination {name} for this role.", hint)
    sender = AppriseAsset(app_id="tieout", app_desc="tieout", app_url="", image_url_mask="", image_url_logo="")
    if (service := Apprise.instantiate(project.destinations[name].url.get_secret_value(), sender)) is None:
        hint = "Write it as Apprise's documentation gives it, such as mailto://… or slack://…."
        raise project.mistake(("destinations", name, "url"), "This is not a URL that Apprise can send to.", hint)
    return service


def send(message: "Message", service: "NotifyBase") -> None:
    """Mail is HTML. Everything else gets plain text, which no service reads as more than it says."""
    from apprise import Apprise, NotifyFormat
    from apprise.attachment.memory import AttachMemory

    if service.resolve_format() == NotifyFormat.HTML and service.body_maxlen > MAX_BYTES:
        body, body_format = message.html(), NotifyFormat.HTML
    else:
        # WeCom counts bytes, and puts the title into the body.
        room = min(service.body_maxlen, MAX_BYTES) - len(message.subject.encode(errors="replace")) - len("\r\n")
        body, body_format = message.text(room), NotifyFormat.TEXT
    pictures = _pictures(message) if service.attachment_support else ()
    charts = [AttachMemory(png, f"chart-{number}.png", "image/png") for number, png in enumerate(pictures, 1)]
    with Apprise(service).notify(
        body, message.subject, body_format=body_format, attach=charts or None, timeout=TIMEOUT_S
    ) as result:
        if not result:
            raise Unavailable("not_delivered", "The destination did not accept the message.", "The log has the cause.")


def _pictures(message: "Message") -> Iterator[bytes]:
    from tieout.report.pictures import png_of

    for chart in [report.chart for report in message.reports if report.chart][:MAX_CHARTS]:
        try:
            yield png_of(chart)
        except TieoutError as error:
            log.warning("A chart is left out. %s", error)
