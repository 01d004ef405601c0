"""A chart as a picture, for a file or an interface that cannot run Vega itself."""

import json
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any

from tieout.errors import SetupError, Unavailable
from tieout.language.scripts import script_of

TIMEOUT_S = 60
_AT_ONCE = threading.Semaphore(2)

Chart = dict[str, Any]


def png_of(chart: Chart) -> bytes:
    spec = json.dumps(chart, ensure_ascii=False)
    if not (png := _draw(spec, "png", script_of(spec))):
        hint = "Install one where tieout runs: `apt install fonts-noto-cjk`."
        raise SetupError("missing_font", "No font here has Chinese characters.", hint)
    return png


def svgs_of(charts: list[Chart | None]) -> list[str | None]:
    """Vega escapes the text that it draws."""
    return json.loads(_draw(json.dumps(charts), "svg")) if any(charts) else [None] * len(charts)


def _draw(spec: str, *arguments: str) -> bytes:
    """In another process: vl-convert holds the interpreter's lock, which stalls every thread, and keeps 100 MB."""
    command = [sys.executable, "-P", str(Path(__file__).with_name("draw.py")), *arguments]
    try:
        with _AT_ONCE:
            return subprocess.check_output(command, input=spec.encode(), timeout=TIMEOUT_S)
    except subprocess.SubprocessError:
        raise Unavailable("no_picture", "The chart could not be drawn.", "The log has the cause.") from None
