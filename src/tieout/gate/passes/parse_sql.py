"""From text to a tree. What runs is printed from the tree, so nothing in the text can slip past the checks."""

from tieout.gate.draft import Draft


def parse_sql(draft: Draft) -> None:
    sql, parsed = draft.request.sql, draft.request.parsed
    draft.tree = (parsed and parsed.take(sql)) or draft.engine.syntax.parse(sql)
    draft.nodes = list(draft.tree.walk())
