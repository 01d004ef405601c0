"""Confirming, through the service and the command."""

import json

import pytest

from tests.support.scripted import sql_plan
from tieout.errors import Refusal
from tieout.project import Caller, load_project

ANN, OWNER = Caller("ann"), Caller("olive", None, frozenset({"ask", "confirm"}))


def test_a_confirmation_is_recorded_and_raises_the_score_at_once(shop):
    service = shop.service()
    assert service.ask("refund rate last month", ANN).report.confidence.score == 0.5
    diff = service.confirmations.item("refund_rate", OWNER).diff
    assert [line for line in diff.splitlines()[3:] if line[0] in "+-"] == [
        "-    source: naming_semantic",
        "+    source: product_confirmed",
        "+    confirmed_by: olive",
        "+    confirmed_at: '2026-03-18T15:00:00+08:00'",
        f"+    confirmed_digest: {load_project(shop.folder).metrics['refund_rate'].digest()}",
    ]
    assert service.ask("refund rate last month", ANN).report.confidence.score == 0.95


def test_a_confirmation_names_who_gave_it_and_lapses_when_the_definition_is_edited(shop):
    def confidence():
        return shop.service().ask("refund rate last month", ANN).report.confidence

    shop.service().confirmations.item("refund_rate", OWNER)
    shop.edit("  refund_rate:\n", "  refund_rate:\n    title: {zh: 退款比例}\n")
    assert (confidence().score, "olive has confirmed it" in confidence().text) == (0.95, True)
    formula = load_project(shop.folder).metrics["refund_rate"].formula
    shop.edit(f"formula: {formula}", f"formula: 2 * {formula}")
    assert (confidence().score, "olive" in confidence().text) == (0.5, False)
    assert "metrics.refund_rate" in [item.name for item in shop.service().confirmations.waiting(OWNER)]
    shop.service().confirmations.item("refund_rate", OWNER)
    assert confidence().score == 0.95


def test_a_running_service_takes_up_the_command_s_confirmation(shop):
    service = shop.service()
    assert "metrics.buyers" in [item["name"] for item in json.loads(shop.run("confirm", "--json").stdout)]
    assert shop.run("confirm", "metrics.buyers").returncode == 0
    assert service.workspaces.checked().catalog.project.metrics["buyers"].source == "product_confirmed"


def test_a_bare_line_is_written_out_with_its_variable_unexpanded(shop):
    (shop.folder / ".env").write_text("TEAM=growth")
    shop.edit("\nroles:", "\nnotes:\n  - Ask ${TEAM}.\nroles:")
    shop.service().confirmations.item("notes.0", OWNER)
    assert "growth" not in (shop.folder / "tieout.yaml").read_text()
    [note] = load_project(shop.folder).notes
    assert (note.text, note.confirmed_by) == ("Ask growth.", "olive")


def test_a_confirmed_answer_becomes_an_example_and_scores_higher(shop, model):
    question, sql = (
        "What do gift cards bring in?",
        "SELECT MEASURE(gmv) AS s, COUNT(*) AS n FROM orders WHERE tender = 2",
    )
    model.will_say(sql_plan(sql, say="{s}"), sql_plan(sql, say="{s}"))
    service = shop.service(model)
    first = service.ask(question, OWNER)
    for _ in "twice":
        service.confirmations.answer(first.trace_id, OWNER)
    [example] = load_project(shop.folder).examples
    assert (example.question, example.sql, example.confirmed_by) == (question, sql, "olive")
    assert service.ask(question, ANN).usage.model_calls == 0
    second = service.ask("What do our gift cards bring in?", ANN)
    assert "tender = 2" in model.told()
    assert (first.report.confidence.score, second.report.confidence.score) == (0.5, 0.95)


def test_a_direct_answer_is_kept_without_its_rules(shop):
    service = shop.service()
    service.confirmations.answer(service.ask("sales by region", OWNER).trace_id, OWNER, "Sales of each region")
    [example] = load_project(shop.folder).examples
    assert example.question == "Sales of each region"
    assert "is_test" not in example.sql


def test_what_cannot_be_confirmed(shop):
    service, before = shop.service(), (shop.folder / "tieout.yaml").read_text()
    confirmations, theirs = service.confirmations, service.ask("sales", ANN).trace_id
    for code, attempt in [
        ("not_permitted", lambda: confirmations.item("gmv", ANN)),
        ("not_permitted", lambda: confirmations.answer(theirs, ANN)),
        ("not_permitted", lambda: confirmations.query("q", "SELECT 1", ANN)),
        ("not_found", lambda: confirmations.answer(theirs, OWNER)),
        ("not_found", lambda: confirmations.item("gmw", OWNER)),
        ("not_read_only", lambda: confirmations.query("q", "DELETE FROM orders", OWNER)),
        ("bad_arguments", lambda: confirmations.query("${TIEOUT_API_KEY}", "SELECT 1", OWNER)),
    ]:
        with pytest.raises(Refusal) as refused:
            attempt()
        assert refused.value.code == code
    assert (shop.folder / "tieout.yaml").read_text() == before
