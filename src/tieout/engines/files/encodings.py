"""Telling a text file's encoding from its bytes, where they leave little doubt."""

import codecs
import re
from itertools import islice
from pathlib import Path

JUDGED_LINES = 100_000

_WESTERN = re.compile(r"(?:[\0-\x7f]|[À-ÿŒœ€£¥§°®©™µ²–—‘’“”…«»ºª¿¡\xa0]{1,3}(?![^\0-\x7f]))*+")
"""Accents and signs stand among plain letters. Another alphabet that is read as this one gives long runs of them."""


def encoding_of(file: Path) -> str | None:
    """None for UTF-8, and for a file whose encoding a person must name."""
    with file.open("rb") as lines:
        sample = b"".join(line for line in islice(lines, JUDGED_LINES) if not line.isascii())
    if sample.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in sample or _decoded(sample, "utf-8") is not None:
        return None
    if _is_chinese(_decoded(sample, "gb18030") or ""):
        return "gb18030"
    western = _decoded(sample, "cp1252")
    return "cp1252" if western and _WESTERN.fullmatch(western) else None


def _decoded(content: bytes, encoding: str) -> str | None:
    try:
        return content.decode(encoding)
    except UnicodeError:
        return None


def _is_chinese(text: str) -> bool:
    """Nearly all of it is in the rows of GB 2312 for signs and common characters. Korean stops at row C8 of those."""
    rows = [char.encode("gb2312", "replace")[0] for char in text if not char.isascii()]
    common = [row for row in rows if 0xA1 <= row <= 0xA3 or 0xB0 <= row <= 0xD7]
    return len(common) >= 0.9 * len(rows) and len(common) > 3 and max(common) > 0xC8
