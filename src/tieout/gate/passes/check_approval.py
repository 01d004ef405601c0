"""Some reads wait for a person: those of a table with `approval: true`, and costly ones."""

import hashlib
from collections.abc import Callable

from tieout.catalog import Catalog, Table
from tieout.catalog.reach import reach
from tieout.errors import Refusal
from tieout.gate.context import QueryContext
from tieout.gate.request import Request


class ApprovalRequired(Refusal):
    """A caller that can wait requests approval under `key`. To any other, such as profiling, this is a refusal."""

    def __init__(self, request: Request, tables: tuple[str, ...], scan_rows: int | None) -> None:
        cause = f"reads {', '.join(tables)}" if tables else f"would handle about {scan_rows:,} rows"
        hint = "Run it as a step of the answer. It then waits for an approver."
        super().__init__("approval_required", f"The query {cause}, which needs approval.", hint)
        self.request, self.tables, self.scan_rows = request, tables, scan_rows

    @property
    def key(self) -> str:
        """Identifies this caller and this exact query."""
        asked = self.request
        parts = asked.caller.user, asked.caller.role, asked.sql, sorted(asked.accept), sorted(asked.waive)
        return hashlib.sha256(ascii((parts, asked.max_rows)).encode()).hexdigest()


def check_approval(context: QueryContext) -> None:
    tables = dict.fromkeys(table for _, table in context.resolved.scans)
    context.sensitive = tuple(table.name for table in tables if _is_sensitive(table, context.policy.catalog))


def _is_sensitive(table: Table, catalog: Catalog) -> bool:
    """It needs approval, or shows the rows of a table that does."""

    def sources(shown: Table) -> list[Table]:
        reads = shown.info.reads
        return [other for other in catalog.all_tables.values() if other.info.relation in reads] if reads else []

    return any(each.spec.approval for each in reach(table, sources))


def require_approval(context: QueryContext, request: Request, is_approved: Callable[[str], bool]) -> None:
    """Checked at each run, since a query is cached for longer than an approval may last."""
    is_costly = context.scan_rows is not None and request.keep_rows  # tieout's own lookups have bounds of their own
    if context.sensitive or is_costly:
        held = ApprovalRequired(request, context.sensitive, context.scan_rows)
        if not is_approved(held.key):
            raise held
