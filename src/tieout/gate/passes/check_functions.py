"""Functions, types and kinds of syntax are allowed by list, wherever they stand."""

from tieout.gate.draft import Draft


def check_functions(draft: Draft) -> None:
    draft.policy.vocabulary.check(draft.nodes)
