"""Every table of tieout's own state. A change needs a migration, and a test compares the two."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Float,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    false,
)

metadata = MetaData()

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

turns = Table(
    "turns",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("thread_id", String(64), nullable=False),
    Column("number", Integer, nullable=False),
    Column("trace_id", String(32), nullable=False, unique=True),
    Column("at", DateTime, nullable=False),
    Column("user", Text, nullable=False),
    Column("role", Text, nullable=False),  # empty for none, since NULLs would slip past the unique index
    Column("question", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("summary", Text, nullable=False),
    Column("answer", Text, nullable=False),
    Column("memory", Text, nullable=False),
    Column("rating", Text),
    Column("comment", Text),
    Column("share_id", String(32), unique=True),
    Column("is_unread", Boolean, nullable=False, server_default=false()),
    Index("turns_in_order", "user", "role", "thread_id", "number", unique=True),
    Index("turns_by_rating", "rating"),
    Index("turns_by_user", "user", "role", "id"),
)

resolutions = Table(
    "resolutions",
    metadata,
    Column("trace_id", String(32), primary_key=True),
    Column("user", Text, nullable=False),
)
"""The questions in review that are dealt with, and by whom."""

jobs = Table(
    "jobs",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("at", DateTime, nullable=False),
    Column("user", Text, nullable=False),
    Column("role", Text),
    Column("can", JSON, nullable=False),
    Column("thread_id", String(64), nullable=False),
    Column("request", Text, nullable=False),
    Column("idempotency_key", Text),
    Column("status", Text, nullable=False),
    Column("attempt", Integer, nullable=False),
    Index("jobs_by_key", "user", "idempotency_key", unique=True),
    Index("jobs_by_thread", "user", "thread_id"),
    Index("jobs_by_status", "status", "user"),
)

job_events = Table(
    "job_events",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("job_id", String(32), nullable=False, index=True),
    Column("at", DateTime, nullable=False),
    Column("status", Text, nullable=False),
    Column("preview", Text),
)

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

traces = Table(
    "traces",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("trace_id", String(32), nullable=False, index=True),
    Column("client_id", String(64), index=True),
    Column("at", DateTime, nullable=False, index=True),
    Column("user", Text, nullable=False),
    Column("role", Text),
    Column("thread_id", String(64)),
    Column("sight", Text, nullable=False),
    Column("steps", Text, nullable=False),
)

preferences = Table(
    "preferences",
    metadata,
    Column("user", Text, primary_key=True),
    Column("id", String(32), primary_key=True),
    Column("at", DateTime, nullable=False),
    Column("content", Text, nullable=False),
)

snapshots = Table(
    "snapshots",
    metadata,
    Column("name", String(255), primary_key=True),
    Column("version", Text, nullable=False),
    Column("at", DateTime, nullable=False),
    Column("content", Text, nullable=False),
)

approvals = Table(
    "approvals",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("version", Integer, nullable=False),
    Column("at", DateTime, nullable=False),
    Column("kind", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("key", String(64), nullable=False, index=True),
    Column("user", Text, nullable=False),
    Column("expires", DateTime, nullable=False),
    Column("record", Text, nullable=False),
    Index("approvals_by_status", "status", "kind", "expires"),
)

images = Table(
    "images",
    metadata,
    Column("approval_id", String(32), primary_key=True),
    Column("revision", Integer, primary_key=True),
    Column("fix", Text, nullable=False),
)

waits = Table(
    "waits",
    metadata,
    Column("trace_id", String(32), primary_key=True),
    Column("approval_id", String(32), nullable=False),
    Column("question", Text, nullable=False),
)

audit = Table(
    "audit",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("approval_id", String(32), nullable=False, index=True),
    Column("event", Text, nullable=False),
)

announcements = Table(
    "announcements",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("tries", Integer, nullable=False),
    Column("due", DateTime, nullable=False),
)
"""The entries that have not been posted to the webhook yet."""

credentials = Table(
    "credentials",
    metadata,
    Column("digest", String(64), primary_key=True),
    Column("kind", Text, nullable=False),
    Column("id", String(16), nullable=False),
    Column("ancestors", Text, nullable=False),
    Column("user", Text),
    Column("role", Text),
    Column("claims", JSON),
    Column("details", JSON, nullable=False),
    Column("expires", DateTime, nullable=False, index=True),
    Column("ceiling", DateTime),
    Column("spent", Boolean, nullable=False),
    Index("credentials_by_kind", "kind", "expires"),
)

counters = Table(
    "counters",
    metadata,
    Column("until", BigInteger, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("count", Integer, nullable=False),
)

address = Table("address", metadata, Column("url", Text, nullable=False))

heartbeats = Table(
    "heartbeats", metadata, Column("worker", Text, primary_key=True), Column("beats", BigInteger, nullable=False)
)

events = Table(
    "feishu_events",
    metadata,
    Column("id", Text, primary_key=True),
    Column("at", DateTime, nullable=False, index=True),
    Column("body", Text),
)

cards = Table(
    "feishu_cards",
    metadata,
    Column("key", Text, primary_key=True),
    Column("message_id", Text, nullable=False, index=True),
    Column("at", DateTime, nullable=False),
    Column("owner", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("thread_id", Text),
    Column("group_id", Text),
    Column("approval_id", Text, index=True),
    Column("job_id", Text),
    Index("feishu_cards_by_owner", "owner", "at"),
)

watches = Table(
    "watches",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("at", DateTime, nullable=False),
    Column("user", Text, nullable=False, index=True),
    Column("definition", Text, nullable=False),
    Column("due", DateTime, index=True),
    Column("stopped", Text),
    Column("firing", JSON, nullable=False),
)

watch_runs = Table(
    "watch_runs",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("watch_id", String(32), nullable=False, index=True),
    Column("at", DateTime, nullable=False),
    Column("user", Text, nullable=False),
    Column("role", Text),
    Column("status", Text, nullable=False),
    Column("due", DateTime, index=True),
    Column("trace_id", String(32)),
    Column("notice", Text),
    Column("unread", Boolean, nullable=False),
    Index("watch_runs_by_user", "user", "at"),
)

deliveries = Table(
    "deliveries",
    metadata,
    Column("run_id", String(32), primary_key=True),
    Column("channel", Text, primary_key=True),
    Column("destination", Text, primary_key=True),
    Column("status", Text, nullable=False),
    Column("tries", Integer, nullable=False),
    Column("due", DateTime, index=True),
)

boards = Table(
    "boards",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("at", DateTime, nullable=False),
    Column("user", Text, nullable=False, index=True),
    Column("shared", Boolean, nullable=False),
    Column("definition", Text, nullable=False),
)
