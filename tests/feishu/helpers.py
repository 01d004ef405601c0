import subprocess
from contextlib import contextmanager

from tests.feishu.standin import APP_ID, APP_SECRET
from tests.support.scripted import sql_plan
from tests.support.server import eventually
from tests.support.shop import TIEOUT, environment

OPEN = "How many orders were squeezed into weekends?"
PLAN = sql_plan("SELECT COUNT(*) AS orders FROM orders WHERE strftime('%w', placed_at) IN ('0', '6')")
DRAFT = "Weekends had {orders} orders."
SIGNIN = """
signin:
  feishu:
    kind: feishu
    issuer: {url}
    client_id: {app_id}
    client_secret: {secret}
    people:
      - {{claims: {{department_ids: east}}, role: east_sales}}
      - {{claims: {{department_ids: support}}, role: support}}
      - {{claims: {{department_ids: data}}, role: data}}
      - {{claims: {{department_ids: ops}}, role: ops}}
      - {{claims: {{department_ids: finance}}, role: steward}}
      - {{claims: {{department_ids: staff}}}}
roles:
  support: {{unmask: [customers.phone]}}
  data: {{can: [ask, waive, approve]}}
  ops: {{can: [ask, propose, watch]}}
"""


def connect(shop, feishu):
    shop.edit("\nroles:\n", SIGNIN.format(url=feishu.url, app_id=APP_ID, secret=APP_SECRET))


@contextmanager
def bot(shop, feishu, model=None, **variables):
    """A real `tieout feishu` process, which is killed at the end."""
    if model:
        variables |= {"TIEOUT_MODEL": "scripted", "TIEOUT_BASE_URL": model.url}
    log, earlier = shop.folder / "bot.log", feishu.connection
    with log.open("a") as out:
        process = subprocess.Popen(
            [TIEOUT, "feishu"], cwd=shop.folder, env=environment(**variables), stderr=out, stdout=out
        )
    try:
        eventually(lambda: feishu.connection not in (None, earlier) or process.poll() is not None)
        assert process.poll() is None, log.read_text("utf-8")
        yield process
    finally:
        process.kill()
        process.wait()
    assert "Traceback" not in log.read_text("utf-8")
    assert APP_SECRET not in log.read_text("utf-8")


def answered(card):
    eventually(lambda: card.parts("collapsible_panel") or card.parts("column_set"), 30)
    return card


def rows(card):
    return [list(row.values()) for row in answered(card).parts("table")[0]["rows"]]
