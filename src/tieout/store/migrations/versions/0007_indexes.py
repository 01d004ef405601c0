"""Indexes for what a worker polls, and for listing a user's jobs."""

from alembic import op
from sqlalchemy import text

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    unfinished = text("body IS NOT NULL")
    op.create_index(
        "feishu_events_unfinished", "feishu_events", ["at"], sqlite_where=unfinished, postgresql_where=unfinished
    )
    op.create_index("jobs_by_thread", "jobs", ["user", "thread_id"])
