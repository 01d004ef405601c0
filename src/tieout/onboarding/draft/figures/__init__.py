"""Which figures a table can give. A name suggests a guess, the data tests it, and what stays open becomes a question.

columns/         what a column holds, going by its name and its first rows
grain/           what one row is: a version, a line of an order, a total, a balance
splits/          what a sum must not cross: a currency, a direction, a scenario
filters/         which rows count: deleted rows, statuses, flags
dates.py         which date puts a row in a period
units.py         cents, seconds and other scales
metrics/         the starter metrics that are written from these findings
thresholds.py    the numbers that the tests turn on, with their reasons
"""
