"""Schedules and alerts, their runs, and the deliveries of each run."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, DateTime, Integer, String, Text

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "watches",
        Column("id", String(32), primary_key=True),
        Column("at", DateTime, nullable=False),
        Column("user", Text, nullable=False, index=True),
        Column("definition", Text, nullable=False),
        Column("due", DateTime, index=True),
        Column("stopped", Text),
        Column("firing", JSON, nullable=False),
    )
    op.create_table(
        "watch_runs",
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
    )
    op.create_index("watch_runs_by_user", "watch_runs", ["user", "at"])
    op.create_table(
        "deliveries",
        Column("run_id", String(32), primary_key=True),
        Column("channel", Text, primary_key=True),
        Column("destination", Text, primary_key=True),
        Column("status", Text, nullable=False),
        Column("tries", Integer, nullable=False),
        Column("due", DateTime, index=True),
    )
