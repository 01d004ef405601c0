"""The log, as JSON lines. Text that could quote data stays out of it: an exception's, and most libraries'."""

import json
import logging
import os
import threading
import traceback
from datetime import UTC, datetime
from functools import partial
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

from tieout.errors import TieoutError
from tieout.tracing.steps import current_trace

FILE_BYTES = 5_000_000
QUOTED = ("tieout", "uvicorn", "opentelemetry")
"""Other libraries put SQL and requests into their messages, so only the file and line of the call are logged."""


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        trace, fault = current_trace(), record.exc_info[1] if record.exc_info else None
        moment = datetime.fromtimestamp(getattr(record, "ended", record.created), UTC)  # a step may be logged later
        line = {
            "time": moment.isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "event": record.getMessage() if record.name.startswith(QUOTED) else f"{record.filename}:{record.lineno}",
            **(trace.labels() if trace else {}),
            **getattr(record, "fields", {}),
            "fault": fault and _without_text(fault),
        }
        return json.dumps({name: value for name, value in line.items() if value is not None})


class _PrivateFile(RotatingFileHandler):
    def _open(self) -> TextIOWrapper:
        return open(self.baseFilename, "a", encoding="utf-8", opener=partial(os.open, mode=0o600))

    def shouldRollover(self, record: logging.LogRecord) -> bool:
        """The library's own formats each record a second time, and looks the file up twice."""
        return self.stream is not None and os.fstat(self.stream.fileno()).st_size >= self.maxBytes


def start_log(file: Path | None, *, debug: bool = False) -> None:
    """With no file, to standard error. With one, the terminal still gets tieout's warnings, which are for people."""
    lines = _PrivateFile(file, maxBytes=FILE_BYTES, backupCount=1, delay=True) if file else logging.StreamHandler()
    lines.setFormatter(JsonLines())
    terminal = logging.StreamHandler()
    terminal.addFilter(lambda record: (debug and bool(record.exc_info)) or (bool(file) and _is_advice(record)))
    logging.basicConfig(handlers=[lines, terminal], format="%(message)s", force=True)
    logging.captureWarnings(True)
    logging.getLogger("tieout").setLevel(logging.INFO)
    logging.getLogger("dbos").addHandler(logging.NullHandler())  # or it would print past these, with one of its own
    threading.excepthook = _log_thread_fault


def _log_thread_fault(ended: threading.ExceptHookArgs) -> None:
    if ended.exc_type is not SystemExit:
        logging.getLogger(__name__).error("A thread failed because of a bug in tieout.", exc_info=ended.exc_value)


def _is_advice(record: logging.LogRecord) -> bool:
    return record.name.startswith("tieout") and record.levelno == logging.WARNING


def _without_text(fault: BaseException) -> str:
    if isinstance(fault, TieoutError):  # an outage that a library logs as it retries, and no bug
        return fault.code
    frames = "".join(traceback.format_tb(fault.__traceback__))
    return f"Traceback (most recent call last):\n{frames}{type(fault).__name__}"
