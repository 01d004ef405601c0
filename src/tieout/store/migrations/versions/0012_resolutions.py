"""Which questions in review are resolved."""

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
