"""The languages that questions and reports are written in."""

import re
from typing import Literal

Language = Literal["zh", "en"]

HAN = re.compile(r"[\u3400-\u9fff]")


def script_of(name: str) -> Language:
    """The language that a name or a synonym is written in."""
    return "zh" if HAN.search(name) else "en"
