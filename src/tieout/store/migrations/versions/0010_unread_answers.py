"""A mark on answers that arrived after a decision, and each fix's verb in its request."""

import json

from alembic import op
from sqlalchemy import Boolean, Column, false, text

revision = "0010"
down_revision = "0009"

FIXES = text(
    "SELECT approvals.id, approvals.record, images.fix FROM approvals"
    " JOIN images ON images.approval_id = approvals.id"
    " WHERE approvals.kind IN ('fix', 'undo')"
    " AND images.revision = (SELECT MAX(revision) FROM images WHERE approval_id = approvals.id)"
)


def upgrade() -> None:
    op.add_column("turns", Column("is_unread", Boolean, nullable=False, server_default=false()))
    connection = op.get_bind()
    records = [
        {"id": id_, "record": json.dumps(json.loads(record) | {"verb": json.loads(fix)["verb"]})}
        for id_, record, fix in connection.execute(FIXES)
    ]
    for record in records:
        connection.execute(text("UPDATE approvals SET record = :record WHERE id = :id"), record)
