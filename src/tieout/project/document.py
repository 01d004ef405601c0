"""The YAML text of a project file: reading it, and pointing at a line in it."""

import re
from copy import copy
from functools import lru_cache
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, MappingNode, ScalarNode, SequenceNode
from ruamel.yaml.constructor import ConstructorError, DuplicateKeyError, SafeConstructor
from ruamel.yaml.error import YAMLError

from tieout.errors import SetupError

KeyPath = tuple[str | int, ...]


class Mistake(SetupError):
    """A wrong entry in a project's files."""

    at: KeyPath = ()
    others: tuple[SetupError, ...] = ()
    """The other mistakes that were found at the same time."""


class _TextConstructor(SafeConstructor):
    """Leaves scalars as text for the field's type to convert, so that a stored code such as 007 is not read as 7."""

    def construct_document(self, node: Any) -> Any:
        return super().construct_document(merge_repeated_sections(node))

    def flatten_mapping(self, node: Any) -> None:
        for key, _ in node.value:
            if not isinstance(key, ScalarNode):
                raise ConstructorError(problem="a key is a list or a mapping", problem_mark=key.start_mark)
        super().flatten_mapping(node)


for _tag in ("bool", "int", "float", "timestamp"):
    _TextConstructor.add_constructor(f"tag:yaml.org,2002:{_tag}", SafeConstructor.construct_yaml_str)


def read_document(file: Path) -> Any:
    try:
        return parse_document(file.read_text(encoding="utf-8-sig"), file)
    except UnicodeDecodeError:
        raise SetupError("bad_project", f"{file} is not UTF-8 text.", "Save it as UTF-8.") from None
    except OSError as error:
        raise SetupError("bad_project", f"{file} cannot be read: {error.strerror}.", "Check its permissions.") from None


def parse_document(text: str, file: Path) -> Any:
    yaml = YAML(typ="safe")
    yaml.Constructor = _TextConstructor
    try:
        return yaml.load(text)
    except YAMLError as error:
        raise _not_yaml(file, error) from None


def merge_repeated_sections(root: Any) -> Any:
    """A section that is written again, as at the end of a long file, continues the first."""
    if isinstance(root, MappingNode):
        sections: dict[object, tuple[Any, Any]] = {}
        for key, written in root.value:
            section = copy(written)  # an anchor may share it
            is_section = isinstance(key, ScalarNode) and not isinstance(section, ScalarNode)
            name = (key.value, type(section)) if is_section else object()
            if name in sections:
                section.value = sections.pop(name)[1].value + section.value
            sections[name] = key, section
        root.value = list(sections.values())
    return root


def _not_yaml(file: Path, error: YAMLError) -> SetupError:
    # The parser's own text quotes the lines and values around the fault, which may hold a password.
    mark = getattr(error, "problem_mark", None)
    place = f"{file}:{mark.line + 1}" if mark else str(file)
    if isinstance(error, DuplicateKeyError):
        return _given_twice(place, error)
    problem = getattr(error, "problem", None) or "it holds a control character"
    hint = "Indent with spaces, and put quotes around text that holds `: `, ` #` or brackets."
    return SetupError("bad_project", f"{place}: this is not valid YAML: {problem}.", hint)


def _given_twice(place: str, error: DuplicateKeyError) -> SetupError:
    key = re.match(r'found duplicate key "([\w. -]+)"', error.problem)
    if not key:
        return SetupError("bad_project", f"{place}: this key is given twice.", "Merge the two entries into one.")
    hint = f"Keep one of the two, or merge this into the `{key[1]}:` further up."
    return SetupError("bad_project", f"{place}: `{key[1]}` is given twice.", hint)


def mistake(file: Path, at: KeyPath, message: str, hint: str = "") -> Mistake:
    names = ("…" if "://" in str(step) else str(step) for step in at)  # a misplaced URL may hold a password
    entry = f"{'.'.join(names)}: " if at else ""
    return Mistake("bad_project", f"{file}:{_line_of(file, at)}: {entry}{message}", hint)


def _line_of(file: Path, at: KeyPath) -> int:
    """The line of the deepest part of the path that the file holds."""
    node, line = _composed(file.read_text(encoding="utf-8-sig")), 0
    for step in at:
        if isinstance(node, MappingNode) and (pairs := [pair for pair in node.value if pair[0].value == step]):
            key, node = pairs[0]
        elif isinstance(node, SequenceNode) and isinstance(step, int) and step < len(node.value):
            key = node = node.value[step]
        else:
            break
        line = key.start_mark.line
    return line + 1


@lru_cache(maxsize=8)
def _composed(text: str) -> Any:
    return merge_repeated_sections(YAML(typ="safe").compose(text))
