"""Computed columns, date formats and a join over a range of dates, on a million rows, beside hand-written SQL."""

from datetime import UTC, datetime, time, timedelta

from benchmarks.gate import numbers
from benchmarks.kinds import DAYS, FIRST, measure
from benchmarks.measuring import show
from tests.support.servers import Servers

ROWS = 1_000_000
SHOPS = 1000

PROJECT = """
database: {url}
limits: {{timeout_s: 600}}
tables:
  tiers: {{}}
  sales:
    time: sold_on
    columns:
      day_key: {{format: yyyymmdd}}
      seconds: {{format: unix_seconds}}
      size: {{sql: "CASE WHEN amount > 60 THEN 'large' ELSE 'small' END"}}
joins: [{{on: sales.shop = tiers.shop, valid: {{from: since, to: until_day}}}}]
metrics:
  sold: {{sql: SUM(sales.amount)}}
  by_key: {{sql: SUM(sales.amount), time: day_key}}
  by_seconds: {{sql: SUM(sales.amount), time: seconds}}
"""
YEAR = {"start": "2025-01-01", "end": "2025-12-31"}
CASES = {
    "by a computed column": (
        {"metrics": ["sold"], "group_by": ["sales.size"]},
        "SELECT CASE WHEN amount > 60 THEN 'large' ELSE 'small' END, SUM(amount) FROM sales GROUP BY 1 ORDER BY 2 DESC",
    ),
    "yyyymmdd, by month": (
        {"metrics": ["by_key"], "grain": "month", "period": YEAR},
        "SELECT day_key - day_key % 100, SUM(amount) FROM sales WHERE day_key >= 20250101 GROUP BY 1 ORDER BY 1",
    ),
    "Unix seconds, by day": (
        {"metrics": ["by_seconds"], "grain": "day", "period": YEAR},
        "SELECT seconds - seconds % 86400, SUM(amount) FROM sales WHERE seconds >= 1735689600 GROUP BY 1 ORDER BY 1",
    ),
    "by the tier in force": (
        {"metrics": ["sold"], "group_by": ["tiers.tier"], "period": YEAR},
        """
        SELECT tier, SUM(amount) FROM sales s LEFT JOIN tiers t
        ON t.shop = s.shop AND since <= sold_on AND (until_day IS NULL OR sold_on < until_day)
        WHERE sold_on >= '2025-01-01' GROUP BY 1 ORDER BY 2 DESC
        """,
    ),
}


def build(database):
    days = [FIRST + timedelta(k) for k in range(DAYS)]
    database.run("CREATE TABLE thousand (n INTEGER)")
    database.insert("thousand", [(n,) for n in range(1000)])
    database.run("CREATE TABLE days (k INTEGER PRIMARY KEY, day_date DATE, day_key INTEGER, seconds INTEGER)")
    forms = ((day, int(f"{day:%Y%m%d}"), int(datetime.combine(day, time(12), UTC).timestamp())) for day in days)
    database.insert("days", [(k, *each) for k, each in enumerate(forms)])
    database.run("CREATE TABLE tiers (shop INTEGER, tier VARCHAR(5), since DATE, until_day DATE)")
    database.insert("tiers", [(shop, "basic", FIRST, days[shop % DAYS]) for shop in range(SHOPS) if shop % DAYS])
    database.insert("tiers", [(shop, "pro", days[shop % DAYS], None) for shop in range(SHOPS)])
    database.run("CREATE TABLE sales (shop INTEGER, sold_on DATE, day_key INTEGER, seconds INTEGER, amount INTEGER)")
    sales = f"(SELECT n, n % {DAYS} AS k {numbers(ROWS)}) s JOIN days ON days.k = s.k ORDER BY 2"
    database.run(f"INSERT INTO sales SELECT n % {SHOPS}, day_date, day_key, seconds, n % 97 FROM {sales}")
    for table, column in (("tiers", "shop"), ("sales", "sold_on"), ("sales", "day_key"), ("sales", "seconds")):
        database.run(f"CREATE INDEX by_{column} ON {table} ({column})")
    database.run("ANALYZE TABLE tiers, sales" if database.url.startswith("mysql") else "ANALYZE")
    database.close()


def run(folder, options):
    rows = {}
    for engine in options.engines:
        with Servers() as servers:
            build(database := servers.create(engine))
            rows[engine] = measure(folder / engine, database, PROJECT, CASES)
    show("tieout ÷ by hand", rows)
