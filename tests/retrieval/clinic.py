"""A veterinary clinic's database, with a secret of every kind."""

from datetime import date, timedelta
from pathlib import Path

PROJECT = Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8")

TABLES = {
    "branches": "id INTEGER PRIMARY KEY, name VARCHAR(40)",
    "owners": """id INTEGER PRIMARY KEY, branch_id INTEGER, name VARCHAR(40), phone VARCHAR(20),
        passport_no VARCHAR(20), password VARCHAR(20), is_drill INTEGER, joined VARCHAR(10)""",
    "visits": "id INTEGER PRIMARY KEY, owner_id INTEGER, kind VARCHAR(20), fee DECIMAL(8, 2), seen_at TIMESTAMP",
    "pings": "id INTEGER PRIMARY KEY, device VARCHAR(20), sent_at TIMESTAMP",
    "staff_pay": "id INTEGER PRIMARY KEY, wage INTEGER",
}
ROWS = {
    "branches": [(1, "Northgate"), (2, "Harbourside")],
    "owners": [
        (1, 1, "Nora O'Neil", "13900001111", "P-7001", "hunter2", 0, "31/01/2024"),
        (2, 2, "Wendy Marsh", "13900002222", "P-7002", "hunter2", 0, "29/02/2024"),
        (3, 1, "Dummy Drill", "13900003333", "P-7003", "hunter2", 1, "01/03/2024"),
    ],
    "visits": [
        (1, 1, "vaccine", 80, "2025-03-01 09:00:00"),
        (2, 1, "checkup", 40, "2025-04-01 09:00:00"),
        (3, 2, "surgery", 900, "2025-05-01 09:00:00"),
        (4, 3, "rehearsal", 0, "2025-06-01 09:00:00"),
    ],
    "pings": [(1, "collar", f"{date.today() - timedelta(1)} 12:00:00"), (2, "pager", "2001-01-01 12:00:00")],
    "staff_pay": [(1, 5000)],
}


def fill(database):
    unzoned = "TIMESTAMP" if database.engine == "postgres" else "DATETIME"
    for table, columns in TABLES.items():
        database.run(f"CREATE TABLE {table} ({columns.replace('TIMESTAMP', unzoned)})")
        database.insert(table, ROWS[table])
