"""The sample project."""

import sqlite3
from contextlib import closing
from datetime import datetime
from importlib.resources import files
from pathlib import Path

from tieout.errors import SetupError
from tieout.onboarding.demo.shop import Shop
from tieout.project import FILE_NAME, Project, load_project, load_settings

DATABASE = "demo-shop.sqlite"
LABELS = "evals/labels/shop.yaml"
FILES = (LABELS, "app/checkout/payments.py", "app/checkout/refunds.py", "skills/sale-review/SKILL.md", FILE_NAME)
HOST_ROLE = "steward"
"""Whoever runs the demo signs in with this role, and so can try everything."""

CONVERSATIONS = (
    ("各渠道上月销售额合计", "再按大区拆一下"),
    ("top 3 products by units last year",),
)
KINDS_OF_METRIC = {
    "gmv_target": "sales against target this month",
    "inventory": "各品类库存",
    "retention": "retention by month last quarter",
}
"""A question for each of these metrics, which a demo that was made earlier, or edited, may not have."""


def conversations(project: Project) -> list[tuple[str, ...]]:
    return [*CONVERSATIONS, *((question,) for name, question in KINDS_OF_METRIC.items() if name in project.metrics)]


def make_demo(folder: Path) -> None:
    """Writes the project's files once, and the shop's data up to the present each time."""
    project_file, database = folder / FILE_NAME, folder / DATABASE
    if project_file.exists() and not database.exists():
        raise SetupError("project_exists", f"{folder} holds another project.", "Name a new folder: tieout demo FOLDER.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        database.touch()
        if not project_file.exists():
            for name in FILES:
                if not (folder / name).exists():
                    (folder / name).parent.mkdir(parents=True, exist_ok=True)
                    (folder / name).write_bytes((files(__name__) / name).read_bytes())
    except OSError as error:
        raise SetupError(
            "bad_folder", f"{folder} cannot be written: {error.strerror}.", "Name another folder."
        ) from None
    now = load_settings(folder).clock(load_project(folder).zone)
    _fill(database, now.replace(tzinfo=None))


def _fill(database: Path, now: datetime) -> None:
    with closing(sqlite3.connect(":memory:")) as fresh, closing(sqlite3.connect(database)) as kept:
        fresh.executescript((files(__name__) / "schema.sql").read_text(encoding="utf-8"))
        for table, rows in Shop(now).rows().items():
            fresh.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)
        fresh.commit()
        fresh.execute("ANALYZE")
        fresh.backup(kept)
