"""Sets of tags that play one part in a question."""

CONDITION = ("pick", "segment")
CUTOFF = ("extreme", "bestseller", "winner", "loser", "top", "bottom")
"""Words that keep one end of a ranking."""
RANKING = (*CUTOFF, "direction", "rank")
SELECTION = (*RANKING, "bounds", "count")
"""Words that pick or order groups by their figures."""
SHARE = ("share", "share_of", "makes_up")
CHANGE = ("movement", "against")
SALE = ("sell", "seller", "bestseller", "buy", "spend")
"""Verbs that imply a metric."""
ASKING = ("who", "which_ones", "marker:which")
REPLACING = ("instead", "instead_of")
