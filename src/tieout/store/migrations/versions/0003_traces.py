"""TraceRecords, the trace of each query, and the bytes sent to the model."""

from alembic import op
from sqlalchemy import Column, DateTime, Integer, String, Text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "traces",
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
    op.add_column("queries", Column("trace_id", String(32)))
    op.add_column("model_calls", Column("bytes_sent", Integer, nullable=False, server_default="0"))
