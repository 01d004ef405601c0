"""Edits of the project's files, under a service that is already running."""

from threading import Timer

import pytest

from tests.support.server import eventually
from tieout.app import project_files
from tieout.errors import Refusal, Unavailable
from tieout.project import Caller

ANN = Caller("ann")
CITY = {"sql": "SELECT city FROM customers ORDER BY id LIMIT 1"}


def refusal(service, caller=ANN):
    try:
        service.call("execute_sql", CITY, caller)
    except (Refusal, Unavailable) as error:
        return error
    return None


def write(shop, text, name="tieout.yaml"):
    (shop.folder / name).write_text(text, "utf-8")


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(project_files, "SETTLE_S", 0.2)


@pytest.fixture
def head(shop):
    """The project is this line alone, which names its database."""
    lines = (shop.folder / "tieout.yaml").read_text("utf-8").splitlines(keepends=True)
    write(shop, database := next(line for line in lines if line.startswith("database:")))
    return database


def test_a_new_mask_holds(shop, head):
    service = shop.service()
    assert service.call("execute_sql", CITY, ANN)["masked"] == []
    write(shop, head + "tables: {customers: {columns: {city: {mask: full}}}}")
    eventually(lambda: service.call("execute_sql", CITY, ANN)["masked"] == ["city"])


def test_a_rule_in_a_new_included_file_holds(shop, head):
    write(shop, "notes: [A note.]", "a.part")
    write(shop, head + "include: ['*.part']")
    service = shop.service()
    write(shop, "rules: {real: {table: customers, where: is_test = 0}}", "b.part")
    eventually(lambda: service.call("execute_sql", CITY, ANN)["rules_applied"] == ["real"])


@pytest.mark.parametrize("roles", ["{clerk: {can: []}}", "{}"], ids=["narrowed", "removed"])
def test_a_caller_who_came_in_earlier_loses_what_the_role_has_lost(shop, head, roles):
    write(shop, head + "roles: {clerk: {can: [ask]}}")
    service = shop.service()
    clerk = service.project.caller("cleo", "clerk")
    write(shop, head + f"roles: {roles}")
    assert eventually(lambda: refusal(service, clerk)).code == "not_permitted"
    assert service.ask("how many customers", clerk).error["code"] == "not_permitted"


def test_another_database_and_new_tools_are_taken_up(shop, head):
    service = shop.service()
    shop.sql("VACUUM INTO '{}'".format(shop.folder / "copy.sqlite"))
    shop.sql("DELETE FROM customers")
    write(shop, "database: sqlite:///copy.sqlite\ntables: {customers: {}, orders: {approval: true}}")
    eventually(lambda: service.call("execute_sql", CITY, ANN)["rows"])
    assert "get_approval" in [tool.name for tool in service.tools.offered_to(ANN)]


@pytest.mark.parametrize(
    "edit",
    ["tables: [private", "private: 1", "tables: {customers: {columns: {private: {mask: full}}}}", "include: [private]"],
)
def test_nothing_is_read_after_a_broken_edit_until_it_is_fixed(shop, head, edit, caplog):
    service = shop.service()
    write(shop, head + edit)
    error = eventually(lambda: refusal(service))
    assert (error.code, service.is_ready()) == ("project_unusable", False)
    assert "private" not in str(error)
    assert "tieout.yaml" in caplog.text
    assert service.ask("how many customers", ANN).error["code"] == "project_unusable"
    write(shop, head)
    eventually(lambda: not refusal(service))


@pytest.mark.parametrize("written", [0, 2], ids=["empty", "valid"])
def test_a_file_that_is_still_being_written_is_waited_for(shop, head, written, monkeypatch):
    monkeypatch.setattr(project_files, "SETTLE_S", 1.5)
    lines = [head, "rules:\n  a: {table: customers, where: id > 0}\n", "  b: {table: customers, where: is_test = 0}\n"]
    write(shop, "".join(lines))
    service = shop.service()
    write(shop, "".join(lines[:written]))
    Timer(0.4, write, (shop, "".join(lines))).start()
    assert list(service.workspaces.checked().project.rules) == ["a", "b"]


@pytest.mark.parametrize(
    "section", ["rules: {real: {table: customers, where: is_test = 0}}", "tables: {customers: {}}"]
)
def test_a_file_that_has_lost_a_section_which_guards_data_is_not_taken_up(shop, head, section, caplog):
    write(shop, head + section)
    service = shop.service()
    write(shop, head)
    assert eventually(lambda: refusal(service)).code == "project_unusable"
    assert "cut short" in caplog.text
    write(shop, head + section)
    eventually(lambda: not refusal(service))


def test_the_tools_on_offer_follow_an_edit_before_any_call(shop, head):
    service = shop.service()
    write(shop, head + "tables: {orders: {approval: true}}")
    eventually(lambda: "get_approval" in [tool.name for tool in service.offered_tools(ANN)])


def test_a_failure_is_told_in_the_language_that_the_asker_prefers(shop, head):
    service = shop.service()
    service.preferences.keep(ANN, {"language": "zh"})
    write(shop, "database: [")
    eventually(lambda: refusal(service))
    assert "项目文件有误" in service.ask("how many customers", ANN).message


def test_a_shared_report_closes_when_a_rule_hides_its_rows(shop, head):
    write(shop, head := head + "metrics: {people: {sql: COUNT(customers.id)}}\n")
    service = shop.service()
    link = service.reports.share(service.ask("people", ANN).trace_id, ANN)
    assert service.reports.shared(link, Caller("bo")).answer.report
    write(shop, head + "rules: {real: {table: customers, where: is_test = 0}}")
    service.workspaces.checked()
    with pytest.raises(Refusal, match="may not see"):
        service.reports.shared(link, Caller("bo"))
