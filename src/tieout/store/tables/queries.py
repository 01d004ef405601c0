"""The record of every query, with its result."""

import secrets
from dataclasses import dataclass

from sqlalchemy import JSON, Column, DateTime, Engine, Float, Integer, String, Table, Text, insert, select

from tieout.errors import Refusal
from tieout.project import Caller
from tieout.store.database import metadata, utc_now
from tieout.store.result import Result
from tieout.tracing import current_trace, step

queries = Table(
    "queries",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("at", DateTime, nullable=False),
    Column("user", Text, nullable=False),
    Column("role", Text),
    Column("purpose", Text, nullable=False),
    Column("sql_asked", Text, nullable=False),
    Column("sql_run", Text),
    Column("rules", JSON, nullable=False),
    Column("row_count", Integer),
    Column("elapsed_ms", Float, nullable=False),
    Column("error_code", Text),
    Column("result", Text),
    Column("meaning", Text),
    Column("trace_id", String(32)),
)
_INSERT = insert(queries)  # built once, since every query pays for it


def new_query_id() -> str:
    return f"q_{secrets.token_hex(8)}"


@dataclass(frozen=True)
class QueryRecord:
    caller: Caller
    purpose: str
    sql_asked: str
    elapsed_ms: float
    result: Result | None = None
    error_code: str | None = None
    meaning: str | None = None
    """JSON from a higher layer, given back with the result."""
    keep_rows: bool = True
    """False for tieout's own profiling, whose rows no report cites, and which is no step of a trace."""
    streamed_rows: int = 0
    """The number of rows that were streamed, and so are not in `result`."""


class Queries:
    def __init__(self, database: Engine) -> None:
        self._database = database

    def add(self, record: QueryRecord) -> None:
        result, trace = record.result, current_trace()
        row = {
            "id": result.query_id if result else new_query_id(),
            "at": utc_now(),
            "user": record.caller.user,
            "role": record.caller.role,
            "purpose": record.purpose,
            "sql_asked": record.sql_asked,
            "sql_run": result and result.sql,
            "rules": result.rules_applied if result else (),
            "row_count": len(result.rows) + record.streamed_rows if result else None,
            "elapsed_ms": record.elapsed_ms,
            "error_code": record.error_code,
            "result": result.model_dump_json() if result and record.keep_rows else None,
            "meaning": record.meaning,
            "trace_id": trace and trace.id,
        }
        if record.keep_rows:
            with step("query", "query", since_ms=record.elapsed_ms) as marked:
                marked.error = record.error_code
                marked.note(query_id=row["id"], rows=row["row_count"], rules=row["rules"] or None)
                marked.keep(sql=row["sql_run"] or record.sql_asked)
        with self._database.begin() as connection:
            connection.execute(_INSERT, row)

    def get(self, query_id: str, caller: Caller) -> tuple[Result, str | None]:
        """A result and its meaning, for the user and role that it was read for, and nobody else."""
        theirs = (queries.c.id == query_id, queries.c.user == caller.user, queries.c.role == caller.role)
        with self._database.connect() as connection:
            row = connection.execute(select(queries.c.result, queries.c.meaning).where(*theirs)).first()
        if row is None or row.result is None:
            raise Refusal(
                "unknown_query", f"There is no result {query_id[:40]}.", "Pass a query_id that you were given."
            )
        return Result.model_validate_json(row.result), row.meaning

    def as_asked(self, query_id: str) -> tuple[str, Result]:
        """Anyone's query and its result, for deciding who else may see it."""
        query = select(queries.c.sql_asked, queries.c.result).where(queries.c.id == query_id)
        with self._database.connect() as connection:
            sql, result = connection.execute(query).one()
        return sql, Result.model_validate_json(result)
