"""Which questions in review are resolved, and an index for counting complaints."""

from alembic import op
from sqlalchemy import Column, String, Text

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "resolutions",
        Column("trace_id", String(32), primary_key=True),
        Column("user", Text, nullable=False),
    )
    op.create_index("turns_by_rating", "turns", ["rating"])
