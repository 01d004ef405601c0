"""A chain of gyms with every kind of metric, and the awkward cases: a missing snapshot, stock that sells out or is not
counted at weekends, members with no site, and data that ends yesterday."""

import random
from datetime import date, datetime, time, timedelta
from pathlib import Path

from tests.semantic.bookshop import TODAY, time_type

YAML = Path(__file__).with_name("gym.yaml").read_text("utf-8")
FIRST, LAST = date(2023, 1, 1), TODAY - timedelta(days=1)
TABLES = {
    "sites": "id INTEGER PRIMARY KEY, name VARCHAR(10)",
    "members": "id INTEGER PRIMARY KEY, site_id INTEGER, tier VARCHAR(8), joined_at {time}",
    "dues": "id INTEGER PRIMARY KEY, member_id INTEGER, amount INTEGER, state VARCHAR(8), paid_at {time}",
    "debts": "month_end DATE, member_id INTEGER, owed INTEGER",
    "stock": "counted_on DATE, site_id INTEGER, item VARCHAR(8), units INTEGER",
    "goals": "month_start DATE, site_id INTEGER, amount INTEGER",
    "visits": "id INTEGER PRIMARY KEY, member_id INTEGER, seen_at {time}",
    "trials": "id INTEGER PRIMARY KEY, member_id INTEGER, started_on DATE",
}


def days(start, end):
    return [start + timedelta(days=n) for n in range((end - start).days + 1)]


def _rows():
    rng, every = random.Random(3), days(FIRST, LAST)

    def on(day):
        return datetime.combine(day, time(rng.randrange(24)))

    def member():
        return rng.choice([None, *range(1, 41)])

    def numbered(rows):
        return [(number, *row) for number, row in enumerate(rows, 1)]

    month_ends = [day for day in every if (day + timedelta(days=1)).day == 1 and day != date(2023, 8, 31)]
    counted = [(day, site, item) for day in every if day.weekday() < 5 for site in (1, 2) for item in ("bars", "mats")]
    months = [day for day in days(FIRST, date(2024, 12, 1)) if day.day == 1]
    return {
        "sites": [(1, "Dock"), (2, "Hill"), (3, "Park")],
        "members": numbered(
            (rng.choice([1, 2, 3, None]), rng.choice(["gold", "plain", None]), on(rng.choice(every))) for _ in range(40)
        ),
        "dues": numbered(
            (member(), rng.randint(5, 90), rng.choice(["paid", "paid", "failed"]), on(day)) for day in every * 2
        ),
        "debts": [(day, who, rng.randint(1, 99)) for day in month_ends for who in rng.sample(range(1, 41), 6)],
        "stock": [(*key, rng.randint(1, 50)) for key in counted if rng.random() < 0.7 or key[1:] == (1, "bars")],
        "goals": [(month, site, rng.randint(3, 9) * 100) for month in months for site in (1, 2, 3)],
        "visits": numbered((member(), on(day)) for day in every * 2),
        "trials": numbered((member(), rng.choice(every)) for _ in range(90)),
    }


ROWS = _rows()


def load(database):
    for table, columns in TABLES.items():
        database.run(f"CREATE TABLE {table} ({columns.format(time=time_type(database))})")
        database.insert(table, ROWS[table])
    database.close()
    return database
