"""Step 1: the results, indexed so that a scope and a measure's name lead to an amount.

statement   what the SQL says: order, conditions, period, and how each column is computed
columns     each column as a dimension or a measure
table       one result, with the phrases that name its rows and columns
selection   a scope → rows
amounts     a value, with the cells that it comes from
ledger      all the tables: a scope and a wording → amounts
"""
