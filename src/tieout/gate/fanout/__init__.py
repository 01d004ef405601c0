"""Whether an aggregate would count a value twice, for the pass `check_fanout`. Each module uses only those below it.

repeats      follows a total through its terms and subqueries
joins        finds the join that could repeat a row within one SELECT
keys         what keys and equalities prove
probes       what the data shows
grain        what a window's or a subquery's value belongs to
measures, ranges, query_parts    read an aggregate's argument, a range join, and the parts of a query to ask about
"""
