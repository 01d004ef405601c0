"""Which columns and values are sensitive: the one classifier for `init`, new columns, results and redaction."""

from tieout.catalog.sensitive.columns import PROTECTIONS, Sensitivity, by_name, classify, needs_values
from tieout.catalog.sensitive.names import is_identifier
from tieout.catalog.sensitive.values import formats_in, redact

__all__ = [
    "PROTECTIONS",
    "Sensitivity",
    "by_name",
    "classify",
    "formats_in",
    "is_identifier",
    "needs_values",
    "redact",
]
