"""Cases, and reading them from question files and label files."""

import hashlib
import json
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from tieout.app.asking.answer import Status
from tieout.app.asking.question import Question
from tieout.errors import Refusal, SetupError, suggest
from tieout.language.scripts import Language
from tieout.language.spelling import normalize_question
from tieout.project import Project
from tieout.project.document import read_document
from tieout.project.specs import Names, Text

Value = str | bool | int | float | None
EVALS = "evals"
SUFFIXES = (".jsonl", ".yaml", ".yml")


class Case(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    id: str = Field("", description="Its name in reports. The default is a hash of what is asked.")
    question: Text = Field(description="The message whose answer is scored.")
    question_zh: str | None = Field(None, description="The same in Chinese, for `--language zh`.")
    instructions: str | None = Field(None, description="Sent with the question, on a line of its own.")
    before: Names = Field((), description="The earlier messages of the thread, for a follow-up.")
    role: str | None = Field(None, description="The role that asks.")
    now: datetime | None = Field(None, description="When it is asked. The default is the run's clock.")
    db: str | None = Field(None, pattern=r"^\w[\w.-]*$", description="Its database, in a benchmark file.")
    dialect: str | None = Field(None, description="The engine that the gold SQL is for; others skip the case.")

    gold_sql: Text | None = Field(None, description="SQL that gives the right rows. `{today}` is the clock's date.")
    gold_alternatives: Names = Field((), description="Other SQL that is just as right.")
    expected: Value | list[list[Value]] = Field(None, description="The right value, or the right rows.")
    ordered: bool | None = Field(None, description="Whether order counts. By default it does if the gold SQL orders.")
    tolerance: float | None = Field(None, ge=0, lt=1, description="The relative difference that numbers may have.")
    sql_contains: Names = Field((), description="Fragments that the answer's SQL must hold.")
    status: Status | None = Field(None, description="How it must end, such as `declined`.")
    criteria: str | None = Field(None, description="What a good answer says, for the judge.")

    asked: int = Field(0, description="How often the log has it.")
    marked_wrong: bool = Field(False, description="Someone marked its answer wrong.")
    comment: str | None = Field(None, description="What they said, or any remark.")

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        try:
            for message in (*self.before, self.message):
                Question(message=message).checked()
        except Refusal as refusal:
            raise ValueError(refusal.message.rstrip(".")) from None
        if self.status not in (None, "done") and (self.golds or self.expected is not None or self.sql_contains):
            raise ValueError(f"An answer that is {self.status} has no rows or SQL to check")
        if isinstance(self.expected, list) and (len(set(map(len, self.expected))) > 1 or [] in self.expected):
            raise ValueError("Each row of `expected` needs the same number of values")
        return self

    @property
    def golds(self) -> tuple[str, ...]:
        return (self.gold_sql, *self.gold_alternatives) if self.gold_sql else self.gold_alternatives

    @property
    def labelled(self) -> bool:
        return bool(self.golds or self.expected is not None or self.sql_contains or self.status)

    @property
    def message(self) -> str:
        return f"{self.question}\n{self.instructions}" if self.instructions else self.question

    @property
    def key(self) -> str:
        """A hash that ignores the question's case, spacing and final punctuation."""
        return digest([self.db, self.dialect, self.role, *map(normalize_question, (*self.before, self.message))])


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=_plain).encode()).hexdigest()[:10]


def _plain(value: Any) -> Any:
    return sorted(value) if isinstance(value, set | frozenset) else str(value)


def read_cases(sources: Iterable[Path]) -> list[Case]:
    """An entry with the id of one in an earlier file adds to it, which is how a label reaches an extracted case."""
    cases: dict[str, Case] = {}
    for file in (file for source in sources for file in _files(source)):
        repeats: Counter[str] = Counter()
        for place, entry in _entries(file):
            name = str(entry.get("id") or _case(entry, place).key)
            repeats[name] += 1
            if repeats[name] > 1:
                name = f"{name}-{repeats[name]}"
            earlier = cases[name].model_dump(exclude_unset=True) if name in cases else {}
            cases[name] = _case(earlier | entry | {"id": name}, place)
    labelled = {case.key for case in cases.values() if case.labelled}
    return [case for case in cases.values() if case.labelled or case.key not in labelled]


def project_cases(project: Project) -> list[Case]:
    return read_cases(filter(Path.is_dir, (project.folder / EVALS / part for part in ("cases", "labels"))))


def taught_cases_file(project: Project) -> Path:
    """It holds the questions that prompted a change of definition."""
    return project.folder / EVALS / "labels" / "taught.jsonl"


def in_language(cases: Sequence[Case], language: Language | None) -> list[Case]:
    if language != "zh":
        return list(cases)
    return [case.model_copy(update={"question": case.question_zh}) for case in cases if case.question_zh]


def sampled(cases: Sequence[Case], size: int | None, seed: int) -> list[Case]:
    """In their own order. A larger sample with the same seed holds the smaller one."""
    drawn = {case.id for case in random.Random(seed).sample(cases, len(cases))[:size]}
    return [case for case in cases if case.id in drawn]


def _files(source: Path) -> list[Path]:
    if source.is_dir():
        return sorted(file for file in source.iterdir() if file.suffix in SUFFIXES)
    if not source.is_file() or source.suffix not in SUFFIXES:
        raise SetupError("bad_cases", f"{source} is no file of cases.", "Name a .jsonl or .yaml file, or a folder.")
    return [source]


def _entries(file: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    for place, entry in _lines(file) if file.suffix == ".jsonl" else _items(file):
        if not isinstance(entry, dict):
            raise SetupError("bad_cases", f"{place}: a case should hold keys and values.", "Start with `question`.")
        yield place, entry


def _items(file: Path) -> Iterator[tuple[str, Any]]:
    items = read_document(file) or []
    if not isinstance(items, list):
        raise SetupError("bad_cases", f"{file} should be a list of cases.", "Start each with `- question:`.")
    return ((f"{file}, case {number}", item) for number, item in enumerate(items, 1))


def _lines(file: Path) -> Iterator[tuple[str, Any]]:
    for number, line in enumerate(file.read_bytes().splitlines(), 1):
        if not line.strip():
            continue
        place = f"{file}, line {number}"
        try:
            entry = json.loads(line)
        except (ValueError, RecursionError):
            raise SetupError("bad_cases", f"{place} is not JSON.", "Write one object a line, in UTF-8.") from None
        yield place, _from_benchmark(entry) if isinstance(entry, dict) and "db" in entry else entry


def _from_benchmark(entry: dict[str, Any]) -> dict[str, Any]:
    """Public files have keys of their own, and give no gold for a question that their data cannot answer."""
    known = {key: value for key, value in entry.items() if key in Case.model_fields}
    answerable = known.keys() & {"gold_sql", "gold_alternatives", "expected", "sql_contains"}
    return known if answerable else {"status": "declined"} | known


def _case(entry: dict[str, Any], place: str) -> Case:
    try:
        return Case.model_validate(entry)
    except ValidationError as error:
        fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
    key = str(fault["loc"][0]) if fault["loc"] else ""
    match fault["type"]:
        case "extra_forbidden":
            raise SetupError("bad_cases", f"{place}: `{key}` is not known.", suggest(key, Case.model_fields))
        case "missing":
            hint = "Give its `question`, or the `id` of an extracted case."
            raise SetupError("bad_cases", f"{place}: there is no question.", hint)
    field = Case.model_fields.get(key)
    problem = fault["msg"].removeprefix("Value error, ")
    raise SetupError("bad_cases", f"{place}: {problem}.", f"`{key}`: {field.description}" if field else "")
