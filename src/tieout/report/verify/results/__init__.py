"""Step 1: the results, indexed so that a scope and a measure's name lead to an amount.

statement   what the SQL says: order, conditions, and how each column is computed
periods     the dates that it keeps to
columns     each column as a dimension or a measure
table       one result, with the phrases that name its rows and columns
selection   a scope → rows
amounts     a value, with the cells that it comes from
vocabulary  the words that the results account for
ledger      all the tables: a scope and a wording → amounts
"""
