"""Reads that wait for approval."""

import json
from dataclasses import replace
from types import SimpleNamespace

from tests.fixes.depot import refusal

TOP_PAY = "SELECT MAX(pay) FROM salaries"


def run(depot, sql=TOP_PAY, caller=None):
    return depot.service.call("execute_sql", {"sql": sql, "purpose": "for the budget"}, caller or depot.clerk)


def request_in(output):
    assert output["status"] == "pending_approval"
    return SimpleNamespace(**output["approval"])


def test_an_approval_is_for_that_asker_and_that_query(each_depot):
    depot = each_depot
    request = request_in(run(depot))
    assert (request.kind, request.tables, request.words) == ("read", ["salaries"], "for the budget")
    assert request_in(run(depot)).id == request.id
    depot.approve(request)
    assert run(depot)["rows"] == [[8765]]
    request_in(run(depot, "SELECT MIN(pay) FROM salaries"))
    request_in(run(depot, caller=replace(depot.clerk, user="sam")))
    request_in(run(depot, caller=replace(depot.east, user="cleo")))
    depot.approvals.reject(request.id, depot.boss, "That is enough.")
    request_in(run(depot))


def test_any_way_to_read_the_table_waits(depot):
    depot.sql("CREATE VIEW wages AS SELECT pay FROM salaries")
    assert refusal(run, depot.open("wages"), "SELECT * FROM wages").code == "table_not_allowed"
    depot.edit("wages: {}", "wages: {rules_checked: true}")
    for sql in (
        "SELECT * FROM wages",
        "SELECT id FROM orders WHERE EXISTS (SELECT 1 FROM salaries WHERE pay > 8000)",
        "WITH s AS (SELECT * FROM salaries) SELECT 1 UNION SELECT pay FROM s",
        "SELECT MEASURE(payroll) FROM salaries",
    ):
        request_in(run(depot, sql))
    request_in(depot.service.call("query_metrics", {"metrics": ["payroll"]}, depot.clerk))


def test_nothing_of_the_table_leaks_through_other_tools(depot):
    depot.approve(request_in(run(depot, "SELECT * FROM salaries")))
    service, caller = depot.service, depot.clerk
    service.sync(depot.boss)
    told = [
        service.call("get_context", {"question": "payroll by grade in salaries"}, caller),
        service.call("describe_table", {"table": "salaries"}, caller),
        service.call("get_metric", {"name": "payroll"}, caller),
        service.call("check_sql", {"sql": TOP_PAY}, caller),
        service.completions("payroll of app", caller),
        service.suggestions(caller, "en"),
    ]
    assert told[3]["needs_approval"] == ["salaries"]
    assert not any(value in json.dumps(told) for value in ("apprentice", "4321", "8765"))
    workspace = service.workspaces.current()
    assert workspace.values.exists(workspace.catalog.column("salaries.grade"), "master", caller) is None


def test_a_costly_query_waits_and_one_past_the_limit_is_still_refused(depot):
    depot.open(approvals={"scan_rows": 100})
    assert run(depot, "SELECT COUNT(*) FROM orders")["rows"] == [[3]]
    costly = "SELECT COUNT(*) FROM orders a, orders b, orders c, orders d"
    request = request_in(run(depot, costly))
    assert request.scan_rows > 100
    depot.approve(request)
    assert run(depot, costly)["rows"] == [[81]]

    huge = f"SELECT 1 FROM salaries, {', '.join(f'orders o{number}' for number in range(14))}"
    depot.approve(request_in(run(depot, huge)))
    assert refusal(run, depot, huge).code == "too_costly"
