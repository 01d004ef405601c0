"""The figure check: anyone's prose, held against stored results, with no model. Start at verifier.py.

It never searches the results for a number. It reads what the words around a figure claim:

    Suzhou sold 21.5% less than Hangzhou in May
    whose       (Suzhou, May), against (Hangzhou, May)      a scope, which picks rows
    of what     "sold"                                      a wording, which picks columns
    how         "% less"                                    a form: here, growth

Then it computes just that from the cells. Words may have a few readings, and the figure must be true in one of them.
"""

from tieout.report.verify.verdict import CheckedFigure, Verdict
from tieout.report.verify.verifier import Verifier

__all__ = ["CheckedFigure", "Verdict", "Verifier"]
