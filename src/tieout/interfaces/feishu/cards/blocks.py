"""The parts of a card, in Feishu's JSON 2.0. Every text is `plain_text`, so none can be markup, a mention or a link."""

from collections.abc import Iterable, Iterator, Sequence

from tieout.app.feishu_api import Json
from tieout.errors import TieoutError
from tieout.interfaces.feishu.events import Action
from tieout.interfaces.feishu.messages import MESSAGES, say
from tieout.language.scripts import Language
from tieout.report.names import clipped

MAX_TABLES = 5
MAX_COLUMNS = 50
MAX_LABEL = 100
PAGE_ROWS = 10
ALIGNMENTS = ("left", "right")


def card(title: str | None, elements: Iterable[Json | None], colour: str = "blue") -> Json:
    """It cannot be forwarded, since it holds data that only its recipients may see."""
    header = {"header": {"title": _plain(clipped(title, MAX_LABEL)), "template": colour}} if title else {}
    config = {"update_multi": True, "enable_forward": False}
    return {"schema": "2.0", "config": config, **header, "body": {"elements": [each for each in elements if each]}}


def notice(words: str) -> Json:
    return card(None, [text(words)])


def text(words: str, size: str = "normal") -> Json:
    return {"tag": "div", "text": _plain(words) | {"text_size": size}}


def note(*lines: str) -> Json | None:
    style = {"text_size": "notation", "text_color": "grey"}
    return {"tag": "div", "text": _plain("\n".join(lines)) | style} if lines else None


def failure(error: TieoutError, language: Language) -> list[Json | None]:
    """Errors are in English, so a summary comes first, in the reader's language."""
    summaries = MESSAGES.entry("failed", language)
    return [text(summaries.get(error.code, summaries["otherwise"])), note(str(error))]


def collapsible(title: str, words: str) -> Json:
    arrow = {"icon": {"tag": "standard_icon", "token": "down-small-ccm_outlined"}, "icon_expanded_angle": -180}
    return {"tag": "collapsible_panel", "header": {"title": _plain(title), **arrow}, "elements": [note(words)]}


def image(key: str, about: str) -> Json:
    return {"tag": "img", "img_key": key, "alt": _plain(clipped(about, MAX_LABEL)), "scale_type": "fit_horizontal"}


def table(
    columns: Sequence[tuple[str, bool]], rows: Sequence[Sequence[str]], total: int | None, language: Language
) -> Iterator[Json | None]:
    """A table, and notes on the rows and columns left out. A column is its title, and whether it is numeric."""
    headers = [
        {"name": f"c{at}", "display_name": title, "data_type": "text", "horizontal_align": ALIGNMENTS[numeric]}
        for at, (title, numeric) in enumerate(columns[:MAX_COLUMNS])
    ]
    cells = [{header["name"]: cell for header, cell in zip(headers, row, strict=False)} for row in rows]
    yield {"tag": "table", "page_size": PAGE_ROWS, "columns": headers, "rows": cells}
    for part, shown, count in (("rows", len(cells), total or 0), ("columns", len(headers), len(columns))):
        if count > shown:
            yield note(say(f"left_out.{part}", language, shown=shown, count=count))


def button(label: str, action: Action, confirm: str | None = None) -> Json:
    callback = {"type": "callback", "value": action.model_dump(mode="json", exclude_none=True)}
    dialog = {"type": "primary_filled", "confirm": {"title": _plain(label), "text": _plain(confirm)}} if confirm else {}
    return _button(label, behaviors=[callback], **dialog)


def form(name: str, prompt: str, label: str) -> Json:
    """A reason, and a button that sends it. Such a button carries no value, but only its name."""
    reason = {"tag": "input", "name": "reason", "required": True, "placeholder": _plain(prompt), "width": "fill"}
    send = _button(label, type="danger", name=name, form_action_type="submit")
    return {"tag": "form", "name": "form", "elements": [reason, send]}


def link(label: str, url: str | None) -> Json | None:
    return _button(label, type="primary", behaviors=[{"type": "open_url", "default_url": url}]) if url else None


def row(*buttons: Json | None) -> Json | None:
    columns = [{"tag": "column", "elements": [each]} for each in buttons if each]
    return {"tag": "column_set", "flex_mode": "flow", "columns": columns} if columns else None


def _button(label: str, **properties: object) -> Json:
    return {"tag": "button", "text": _plain(clipped(label, MAX_LABEL)), **properties}


def _plain(words: str) -> Json:
    return {"tag": "plain_text", "content": words}
