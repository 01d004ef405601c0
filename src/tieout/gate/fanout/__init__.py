"""Whether an aggregate would count a value twice, for the pass `check_fanout`. Each module uses only those below it.

aggregates   follows an aggregate through its terms and subqueries
balances     finds a balance that is added up over dates
joins        finds the join that repeats a row within one SELECT
grain        finds a window's or a subquery's value that is copied to several rows
keys         what keys and equalities prove
probes       what the data shows
cause        what was found, and its refusal
measures, ranges, query_parts    read an aggregate's argument, a range join, and the parts of a query to ask about
"""
