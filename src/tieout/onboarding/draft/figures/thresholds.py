"""The numbers that the tests of a figure turn on. They are judgements, which the first-day cases hold in place."""

# Bounds on the work, so that `init` ends in seconds on hundreds of tables.

MAX_TABLES = 40
"""Those whose amounts are tested, and that get more metrics than a count. Dated and large tables come first."""
MAX_COUNTED_TABLES = 100
MAX_AMOUNTS = 8
"""For one table of a database, where each takes scans."""
MAX_SHEET_FIGURES = 100
MAX_SHEET_AMOUNTS = 40
MAX_ATTRIBUTES = 15
MAX_ALIKE = 5
"""Further metrics of one kind for one table, such as counts by each of its dates."""
MAX_TRIES = 4
"""How many columns are tried in one role, such as a snapshot's key. Each try may scan the table."""
MAX_GROUPS = 5000
"""The most groups that one test reads back."""
MAX_SUMMARY_ROWS = 200_000
"""A larger table is searched for rows of totals only if its first rows suggest one."""

# How many different values a column may have, in each role.

MAX_UNLABELLED = 8
"""Codes and scenarios that no word explains. With more values, a column names things."""
MAX_KINDS = 12
"""Directions, kinds of document and other codes. A number with more values is a measurement."""
MAX_STATUSES = 20
MAX_VALUES = 200
"""There are about 180 currencies."""
MAX_MEMBERS = 2000
"""Accounts, places and products."""

# How much evidence is more than chance.

FEW_ROWS = 20
"""In fewer rows, a share or a trend says nothing."""
MIN_RISES = 6
"""Steps upwards, for a count to date. Values in no order rise six times running in 1 of 5,040 series."""
MIN_REPEATS = 10
"""Orders with one amount on several lines, before it is counted once without asking."""
MIN_PARTS = 3
"""Rows that must add up to another, follow one another, or have one shape."""
MOST = 0.75
"""The share of rows that must have a shape, where a few missing or late rows are normal."""
NEARLY_ALL = 0.95
"""The share of rows that must obey a rule of arithmetic, which only a correction breaks."""
ROUNDING = 0.011
"""Sums that differ by a cent are equal."""

# Marks for rows that do not count are exceptions.

MINORITY = 0.4
"""The greatest share of the rows that a flag or a date may be on, unless its name says that it takes them out."""
FEW_NEGATIVES = 0.25
"""Below this share of the rows, negative amounts are refunds and corrections, and not the other side of a cash book."""
MAX_UNEXPLAINED = 2
"""The most such columns that one figure is split by."""

# Levels, such as a stock, against flows, such as sales. A step is the change from one date to the next, over the level.

LEVEL_STEP = 0.25
"""A level's mean step is below this."""
STILL_STEP = 0.02
"""The same where things come and go, as in a sales pipeline, and the shape of the table is weak evidence."""
STEADY_STEP = 0.05
"""Up to this, a level may waver with no trend."""
UNRELATED = 1.5
"""Von Neumann's ratio is 2 where no value depends on the one before, and near 0 for a level."""
SPARSE = 0.3
"""The least share of the pairs of a thing and a date that have a row, in snapshots of things that come and go."""

# How many times as large one amount is as another.

RESTATED = 1.35
"""A corrected figure stays this near the first, as does a line's amount after discount or tax."""
SPREAD = 5
"""Payments differ by more than this, and ratings and readings do not."""
OTHER_UNIT = 20
"""Amounts that are all this much larger are in another unit, as yen are beside dollars."""
PLACEHOLDER = 100
"""A row of nines that is this far above the median stands for no value."""
