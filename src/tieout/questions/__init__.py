"""Turns a question into a metric query, with no model.

`tokenizer` finds the words of the `lexicon`, the `grammar` joins them into phrases and fills `slots`, and `query`
builds the query from those. `reading` does this once, and `reader` does it for every way that the words can be taken.
"""

from tieout.questions.outcome import AboutMeaning, Ambiguous, NotUnderstood, Option, Outcome, Synonym, Understood
from tieout.questions.reader import Reader
from tieout.questions.replies.clarification import choose

__all__ = [
    "AboutMeaning",
    "Ambiguous",
    "NotUnderstood",
    "Option",
    "Outcome",
    "Reader",
    "Synonym",
    "Understood",
    "choose",
]
