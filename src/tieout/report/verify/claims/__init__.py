"""Step 3: tokens become clauses, and each figure of a clause becomes a claim.

clauses       tokens → sentences and clauses
parties       which names of a clause are its subject, and which its reference
context       what earlier clauses said, which fills in what this one leaves out
reading       a clause with both of those
forms         how a figure is derived: a level, a share, a growth …
subjects      whose it is
measures      what it is of
comparisons   whom it is compared with
claim         the four together
"""
