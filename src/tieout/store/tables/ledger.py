"""Tokens and cost, recorded for each model call."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Literal

from pydantic import BaseModel
from sqlalchemy import (
    Column,
    ColumnElement,
    DateTime,
    Engine,
    Float,
    Index,
    Integer,
    String,
    Table,
    Text,
    func,
    insert,
    select,
)

from tieout.store.database import metadata, utc_now

model_calls = Table(
    "model_calls",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("at", DateTime, nullable=False),
    Column("user", Text, nullable=False),
    Column("thread_id", String(64), nullable=False),
    Column("trace_id", String(32), nullable=False),
    Column("step", Text, nullable=False),
    Column("model", Text, nullable=False),
    Column("input_tokens", Integer, nullable=False),
    Column("output_tokens", Integer, nullable=False),
    Column("cost", Float, nullable=False),
    Column("elapsed_ms", Float, nullable=False),
    Column("bytes_sent", Integer, nullable=False, server_default="0"),
    Index("model_calls_by_trace", "trace_id"),
    Index("model_calls_by_user", "user", "at"),
)

SUMS = (
    func.count().label("model_calls"),
    *(
        func.coalesce(func.sum(model_calls.c[name]), 0).label(name)
        for name in ("input_tokens", "output_tokens", "bytes_sent", "cost")
    ),
)


class Usage(BaseModel, frozen=True):
    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    bytes_sent: int = 0
    cost: float = 0

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(**{name: value + getattr(other, name) for name, value in self})


@dataclass(frozen=True)
class ModelCall:
    user: str
    thread_id: str
    trace_id: str
    step: str
    model: str
    input_tokens: int
    output_tokens: int
    cost: float
    elapsed_ms: float
    bytes_sent: int = 0


class Ledger:
    def __init__(self, database: Engine) -> None:
        self._database = database

    def add(self, call: ModelCall) -> None:
        with self._database.begin() as connection:
            connection.execute(insert(model_calls), asdict(call) | {"at": utc_now()})

    def of_question(self, trace_id: str) -> Usage:
        return self._total(model_calls.c.trace_id == trace_id)

    def of_user(self, user: str, since: datetime) -> Usage:
        return self._total(model_calls.c.user == user, model_calls.c.at >= since)

    def by(self, key: Literal["user", "thread_id"], since: datetime) -> dict[str, Usage]:
        group = model_calls.c[key]
        query = select(group, *SUMS).where(model_calls.c.at >= since).group_by(group).order_by(group)
        with self._database.connect() as connection:
            return {row[key]: Usage.model_validate(row) for row in connection.execute(query).mappings()}

    def since(self, moment: datetime) -> Iterator[tuple[str, datetime, Usage]]:
        """Each call, with its user and time."""
        with self._database.connect() as connection:
            query = select(model_calls).where(model_calls.c.at >= moment)
            for row in connection.execution_options(yield_per=1000).execute(query).mappings():
                yield row["user"], row["at"], Usage.model_validate({**row, "model_calls": 1})

    def _total(self, *conditions: ColumnElement[bool]) -> Usage:
        with self._database.connect() as connection:
            return Usage.model_validate(connection.execute(select(*SUMS).where(*conditions)).mappings().one())
