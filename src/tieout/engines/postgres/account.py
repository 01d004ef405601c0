"""What the account may do on a PostgreSQL server, and how to make one that may only read."""

from collections.abc import Sequence

from tieout.engines.base import Audit
from tieout.engines.postgres.schema import USER_RELATIONS
from tieout.engines.postgres.types import Connection
from tieout.engines.schema import TableInfo
from tieout.engines.syntax.postgres import SYNTAX

_STANDING = f"""
    SELECT current_database(), NOT pg_is_in_recovery(), current_setting('is_superuser') = 'on' OR EXISTS (
        SELECT FROM {USER_RELATIONS} AND (
            has_table_privilege(c.oid, 'DELETE, TRUNCATE') OR has_any_column_privilege(c.oid, 'INSERT, UPDATE')))
"""


def audit(connection: Connection, tables: Sequence[TableInfo]) -> Audit:
    [(database, is_primary, can_write)] = connection.execute(_STANDING)
    schemas = dict.fromkeys(table.schema for table in tables)
    grants = (
        "CREATE ROLE tieout_reader LOGIN PASSWORD 'choose one';",
        f"GRANT CONNECT ON DATABASE {SYNTAX.quote(database)} TO tieout_reader;",
        *(f"GRANT USAGE ON SCHEMA {SYNTAX.quote(schema)} TO tieout_reader;" for schema in schemas),
        *(f"GRANT SELECT ON {SYNTAX.quote(*table.relation)} TO tieout_reader;" for table in tables),
    )
    return Audit(is_primary, can_write, grants)
