"""A question becomes a metric query, with no model.

`segment` cuts it into the words of the `lexicon`, `senses` tags each word, `grammar` joins tagged words into phrases,
and `assemble` builds the query from those. `reader` does this for every way that the words can be taken.
"""

from tieout.questions.outcome import Ambiguous, NotUnderstood, Option, Understood
from tieout.questions.reader import Reader
from tieout.questions.replies import choose

__all__ = ["Ambiguous", "NotUnderstood", "Option", "Reader", "Understood", "choose"]
