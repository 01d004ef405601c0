"""The figure check for free text. It uses no model, and reads only the results and their metadata.

- `results` indexes the rows and columns by the words that can name them.
- `tokenizer` splits the text into `tokens`: numbers, labels, terms, cues and unknown words.
- `segments` cuts a sentence up, and `claims` reads what its known words say about each number, direction and rank.
- `facts` computes cells and short derivations, and `derivations` picks those that a claim asks for, and guesses.
- `figures` finds which fact a number is, and `comparisons` checks directions and ranks.
- `verifier` runs all of this, and is the place to start reading.
"""

from tieout.report.verify.verdict import CheckedFigure, Verdict
from tieout.report.verify.verifier import verify_text

__all__ = ["CheckedFigure", "Verdict", "verify_text"]
