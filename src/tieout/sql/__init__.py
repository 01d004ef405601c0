"""Name resolution and column lineage, for every layer above.

resolved = analyze(syntax.parse(sql), catalog, syntax)
for output, lineage in zip(resolved.root.outputs, QueryLineage(resolved).outputs()):
    print(output.name, lineage.columns, lineage.aggregates, lineage.is_constant)
"""

from tieout.sql.lineage import ColumnOrigin, QueryLineage, ValueLineage
from tieout.sql.resolver import analyze, resolve
from tieout.sql.scopes import FromSource, OutputColumn, QueryScope, ResolvedQuery, SelectScope, SourceField

__all__ = [
    "ColumnOrigin",
    "FromSource",
    "OutputColumn",
    "QueryLineage",
    "QueryScope",
    "ResolvedQuery",
    "SelectScope",
    "SourceField",
    "ValueLineage",
    "analyze",
    "resolve",
]
