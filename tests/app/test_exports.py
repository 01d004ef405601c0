"""An export holds every row, as its asker may see them, or it fails and leaves nothing."""

import csv
import io
import re

import pytest
from openpyxl import load_workbook

from tests.support.scripted import sql_plan
from tests.support.shop import REAL_ORDERS
from tieout.errors import Refusal
from tieout.report import Display

DAILY = "sales by day and channel last year"
CHANNELS = 3
ORDERS = "SELECT o.id, c.phone, o.amount FROM orders o JOIN customers c ON c.id = o.customer_id ORDER BY o.id"


def content(file):
    return b"".join(file.chunks())


def csv_rows(text):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"), newline="")))[1:]


def refusal(action, *arguments):
    with pytest.raises(Refusal) as raised:
        action(*arguments)
    return raised.value.code


def daily_sales(shop):
    return {
        (day, channel): amount
        for day, channel, amount in shop.sql(
            f"SELECT DATE(placed_at), channel, SUM(amount) FROM {REAL_ORDERS} "
            "WHERE status = 'paid' AND placed_at LIKE '2025%' GROUP BY 1, 2"
        )
    }


def test_ask_csv_has_the_whole_year_and_no_extra_column(shop):
    rows = csv_rows(shop.run("ask", DAILY, "--csv").stdout)
    assert len(rows) == 365 * CHANNELS
    sold = {(day, channel): float(amount) for day, channel, amount in rows if amount and float(amount)}
    assert sold == pytest.approx(daily_sales(shop))


def test_sql_csv_has_every_row_under_the_rules_and_masks(shop):
    ran = shop.run("sql", ORDERS, "--csv")
    rows = csv_rows(ran.stdout)
    assert [(int(order_id),) for order_id, *_ in rows] == shop.sql(f"SELECT id FROM {REAL_ORDERS} ORDER BY id")
    assert all("*" in phone for _, phone, _ in rows if phone)
    assert f"rows: {len(rows):,}" in ran.stderr


def test_each_format_has_every_row_with_one_precision(shop):
    service = shop.service()
    ann = service.project.caller("ann")
    service.preferences.keep(ann, {"money_scale": "wan", "decimals": 0}, None)
    answer = service.ask(DAILY, ann)
    assert (len(answer.report.rows), answer.report.display) == (1000, Display(money_scale="wan", decimals=0))
    files = {each: content(service.reports.export(answer.trace_id, ann, each)) for each in ("xlsx", "md", "html")}

    header, *rows = load_workbook(io.BytesIO(files["xlsx"])).worksheets[0].values
    assert (header[-1], len(rows)) == ("Sales (CNY ten thousands)", 365 * CHANNELS)
    assert sum(row[-1] or 0 for row in rows) * 10_000 == pytest.approx(sum(daily_sales(shop).values()))

    amounts = re.findall(r"^\| 2025-\S+ \| \w+ \| (\S+) \|$", files["md"].decode(), re.MULTILINE)
    assert len(amounts) == 365 * CHANNELS
    assert len({len(amount.partition(".")[2]) for amount in amounts if amount != "–"}) == 1

    html = files["html"].decode()
    assert html.count("<tr>") == 1 + 365 * CHANNELS
    assert "The table has all 1,095 rows" in html
    cited = dict(re.findall(r'<td id="(\w+)"[^>]*>([^<]*)', html))
    links = re.findall(r'<a href="#(\w+)"[^>]*>¥([\d.]+)', html)
    assert len(links) == len(answer.report.figures)
    assert all(cited[cell] == figure for cell, figure in links)


@pytest.mark.parametrize(
    "arguments", [("ask", DAILY, "--csv"), ("ask", DAILY, "--export", "old.md"), ("sql", ORDERS, "--csv")]
)
def test_past_the_limit_nothing_is_written(shop, arguments):
    shop.edit("default_metric:", "limits: {max_export_rows: 1050}\ndefault_metric:")
    (shop.folder / "old.md").write_text("An earlier export.")
    ran = shop.run(*arguments)
    assert (ran.returncode, ran.stdout) == (1, "")
    assert "1,050 rows" in ran.stderr
    assert (shop.folder / "old.md").read_text() == "An earlier export."


def test_a_small_result_is_exported_as_it_was_answered(shop):
    service = shop.service()
    answer = service.ask("sales by channel last year", ann := service.project.caller("ann"))
    shop.sql("UPDATE orders SET amount = amount + 1")
    rows = csv_rows(content(service.reports.export(answer.trace_id, ann, "csv")).decode())
    assert [float(amount) for _, amount in rows] == [round(row["gmv"], 2) for row in answer.report.rows]


def test_a_large_result_is_refused_once_a_row_that_the_answer_cites_has_changed(shop):
    service = shop.service()
    answer = service.ask(DAILY, ann := service.project.caller("ann"))
    shop.sql("UPDATE orders SET amount = amount + 1 WHERE placed_at LIKE '2025-12%'")
    rows = csv_rows(content(service.reports.export(answer.trace_id, ann, "csv")).decode())
    assert sum(float(row[-1] or 0) for row in rows) == pytest.approx(sum(daily_sales(shop).values()))

    shop.sql("UPDATE orders SET amount = amount + 1")
    assert refusal(service.reports.export, answer.trace_id, ann, "csv") == "answer_outdated"


def test_a_figure_links_to_its_row_after_that_has_moved(shop, model):
    model.will_say(sql_plan("SELECT id, amount FROM orders ORDER BY id DESC"), "One order came to {amount[2]}.")
    service = shop.service(model)
    answer = service.ask("List the orders, and pick one", ann := service.project.caller("ann"))
    shop.sql(f"DELETE FROM orders WHERE id = {answer.report.rows[0]['id']}")
    html = content(service.reports.export(answer.trace_id, ann, "html")).decode()
    assert re.findall(r'<td id="(\w+)"[^>]*>([^<]*)', html) == [("s0c1r0", answer.report.figures[0].text.lstrip("¥"))]
    assert 'href="#s0c1r0"' in html


def test_a_shared_report_exports_its_askers_rows_until_their_role_is_widened(shop):
    shop.edit("default_metric:", "limits: {max_rows: 50}\ndefault_metric:")
    service = shop.service()
    east, viewer = service.project.caller("eve", "east_sales"), service.project.caller("vic", "steward")
    share_id = service.reports.share(service.ask("sales by day last year", east).trace_id, east)
    rows = csv_rows(content(service.reports.export_shared(share_id, viewer, "csv")).decode())
    [(sales,)] = shop.sql(
        f"SELECT SUM(amount) FROM {REAL_ORDERS} WHERE status = 'paid' AND placed_at LIKE '2025%' AND region_id = 1"
    )
    assert (len(rows), sum(float(amount or 0) for _, amount in rows)) == (365, pytest.approx(sales))

    shop.edit('"region_id = 1"', '"region_id IN (1, 99)"')
    assert refusal(shop.service().reports.export_shared, share_id, viewer, "csv") == "answer_outdated"


def test_an_approved_read_is_exported_in_full_while_its_approval_holds(shop):
    shop.edit("    time: placed_at\n", "    time: placed_at\n    approval: true\n")
    service = shop.service()
    ann, boss = service.project.caller("ann"), service.project.caller("bo", "steward")
    held = service.call("execute_sql", {"sql": ORDERS, "purpose": "test"}, ann)["approval"]
    service.approvals.approve(held["id"], boss, 1)
    query_id = service.call("execute_sql", {"sql": ORDERS, "purpose": "test"}, ann)["query_id"]
    file, count = service.reports.export_result(query_id, ann)
    assert [(count,)] == [(len(csv_rows(content(file).decode())),)] == shop.sql(f"SELECT COUNT(*) FROM {REAL_ORDERS}")
    assert refusal(service.reports.export_result, query_id, boss) == "unknown_query"

    service.approvals.reject(held["id"], boss, "That is enough.")
    assert refusal(service.reports.export_result, query_id, ann) == "answer_outdated"
