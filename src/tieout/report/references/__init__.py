"""Text that refers to cells, and the one printer that turns references into figures."""

from tieout.report.references.printer import PrintedDraft, escape, has_references, print_draft

__all__ = ["PrintedDraft", "escape", "has_references", "print_draft"]
