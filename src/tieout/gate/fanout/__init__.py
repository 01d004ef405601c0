"""Whether a join repeats rows, for the pass `check_fanout`. Each module uses only those below it.

repeats    follows a total through its terms and subqueries
suspects   finds what could repeat a row within one SELECT
keys       what keys and equalities prove
probes     what the data shows
measures, spans, excerpts    read an aggregate's argument, a range join, and parts of the query to ask about
"""
