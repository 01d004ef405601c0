"""Boards that are made on the page."""

from alembic import op
from sqlalchemy import Boolean, Column, DateTime, String, Text

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "boards",
        Column("id", String(32), primary_key=True),
        Column("at", DateTime, nullable=False),
        Column("user", Text, nullable=False, index=True),
        Column("shared", Boolean, nullable=False),
        Column("definition", Text, nullable=False),
    )
