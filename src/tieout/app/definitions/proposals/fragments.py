"""Reading what is proposed: a fragment of tieout.yaml."""

import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any

from tieout.errors import Refusal, SetupError, suggest
from tieout.project import Project
from tieout.project.document import KeyPath, parse_document
from tieout.project.includes import SECTIONS
from tieout.project.load import MAX_DEPTH

MAX_CHARACTERS = 100_000
MAX_VALUES = 10_000
PROPOSABLE = {name: shape for name, shape in SECTIONS.items() if name not in ("data_files", "open_questions")} | {
    "default_metric": str,
    "public_columns": list,
}
_SHAPES: dict[type, str] = {list: "a list", dict: "keys and values", str: "a name"}
_NESTED_BLOCKS = re.compile(rf"(?:[-?:][ \t]+){{{MAX_DEPTH}}}")
_EXAMPLE = "For instance: `metrics: {gmv: {synonyms: [turnover]}}`."


def read_fragment(text: str, project: Project) -> dict[str, Any]:
    if len(text) > MAX_CHARACTERS:
        raise _bad(f"A proposal has up to {MAX_CHARACTERS:,} characters.", "Propose it in parts.")
    brackets = accumulate((character in "[{") - (character in "]}") for character in text)
    if max(brackets, default=0) > MAX_DEPTH or _NESTED_BLOCKS.search(text):  # the parser recurses
        raise _bad(f"A proposal is nested up to {MAX_DEPTH} deep.", _EXAMPLE)
    try:
        fragment = parse_document(text, Path("proposal"))
    except SetupError as error:
        raise _bad(error.message, error.hint) from None
    if not isinstance(fragment, dict) or not fragment:
        raise _bad("A proposal is a fragment of tieout.yaml, with keys and values.", _EXAMPLE)
    for section, entries in fragment.items():
        if section not in PROPOSABLE:
            raise _bad(f"`{section}` cannot be changed by a proposal.", suggest(str(section), PROPOSABLE))
        if not isinstance(entries, PROPOSABLE[section]):
            raise _bad(f"`{section}` should hold {_SHAPES[PROPOSABLE[section]]}.", _EXAMPLE)
    for count, (at, _) in enumerate(leaves(fragment)):
        if count == MAX_VALUES or len(at) > MAX_DEPTH:
            raise _bad(f"A proposal has up to {MAX_VALUES:,} values, nested {MAX_DEPTH} deep.", "Propose it in parts.")
        if len(at) == 3 and str(at[-1]).startswith("confirmed_"):
            raise _bad(f"`{at[-1]}` is written when the proposal is approved.", "Leave it out.")
    if "tables" in fragment and project.tables is None:
        hint = "Add `tables` to tieout.yaml by hand, with every table that should stay readable."
        raise _bad("The project lists no tables, so naming one would hide all the others.", hint)
    return fragment


def leaves(value: Any, at: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    if isinstance(value, dict | list) and value and len(at) <= MAX_DEPTH:
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, (*at, key))
    else:
        yield at, value


def _bad(message: str, hint: str) -> Refusal:
    return Refusal("bad_definition", message, hint)
