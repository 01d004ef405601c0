"""An index for listing a thread's jobs."""

from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_index("jobs_by_thread", "jobs", ["user", "thread_id"])
