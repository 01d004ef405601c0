"""Reading cases and labels, and extracting cases from the log."""

import pytest

from tests.support.scripted import sql_plan
from tieout.app.history.cases import Case, read_cases, sampled
from tieout.errors import Refusal, SetupError
from tieout.evals.extract import extract
from tieout.evals.match import Match
from tieout.evals.score import score
from tieout.evals.suite import SuiteOptions, load_suite
from tieout.project import Caller


@pytest.mark.parametrize(
    ("name", "text", "told"),
    [
        ("a.jsonl", '{"question": "x"}\n\n{"question": ', "line 3 is not JSON"),
        ("a.jsonl", "[1]", "line 1: a case should hold keys"),
        ("a.jsonl", '{"question": "x", "db": "../elsewhere"}', "`db`"),
        ("a.yaml", "question: x", "should be a list"),
        ("a.yaml", "- {question: x, gold_slq: y}", "case 1: `gold_slq` is not known. Did you mean gold_sql"),
        ("a.yaml", "- {id: lost, gold_sql: y}", "no question"),
        ("a.yaml", "- {question: ' '}", "is empty"),
        ("a.yaml", "- {question: x, status: declined, expected: 1}", "has no rows"),
        ("a.yaml", "- {question: x, expected: [[1], [1, 2]]}", "same number of values"),
        ("a.yaml", "- {question: x, role: stewart}", "Did you mean steward"),
        ("a.yaml", "", "no cases"),
        ("a.csv", "", "no file of cases"),
    ],
)
def test_a_mistake_is_named_with_its_place(shop, tmp_path, name, text, told):
    (tmp_path / name).write_text(text)
    with pytest.raises(SetupError) as raised:
        load_suite(shop.folder, SuiteOptions([tmp_path / name]))
    assert told in str(raised.value)


def test_values_in_a_yaml_label_keep_their_meaning(shop, model, tmp_path):
    (tmp_path / "a.yaml").write_text("- {question: Any riddles, expected: [[2026-03-01, 5, -0.5, true, null, 007]]}")
    model.will_say(sql_plan("SELECT '2026-03-01' a, 5 b, -0.5 c, 2 > 1 d, NULL e, '007' f"), "Here.")
    answer = shop.service(model, embeddings="off").ask("Any riddles", Caller("ann"))
    assert score(read_cases([tmp_path])[0], [], answer) == Match()


def test_a_sample_is_repeatable_and_grows_by_adding():
    cases = [Case(id=str(number), question="x") for number in range(50)]
    assert sampled(cases, 5, 1) == sampled(cases, 5, 1) != sampled(cases, 5, 2)
    assert all(case in sampled(cases, 20, 1) for case in sampled(cases, 5, 1))


def test_extraction(shop):
    service = shop.service()
    ann, bo, admin = Caller("ann"), Caller("bo"), service.project.operator()
    for caller, question in (
        (ann, "上月销售额"),
        (bo, "上月销售额？"),
        (bo, "金额一律用万元"),
        (bo, "13900001111 的订单"),
    ):
        service.ask(question, caller)
    service.ask("上月销售额", service.project.caller("cy", "east_sales"))
    service.ask("上月 销售额", ann, "t")
    service.reports.rate(service.ask("再按大区拆一下", ann, "t").trace_id, ann, "wrong", "太低了，问 13900001111")
    service.ask("去年各渠道的订单数", ann, "t")

    made = extract(service, admin, 10)
    assert [(case.before, case.question, case.role, case.asked, case.comment) for case in made.cases] == [
        (("上月 销售额",), "再按大区拆一下", None, 1, "太低了，问 [redacted]"),
        ((), "上月销售额", None, 3, None),
        ((), "上月销售额", "east_sales", 1, None),
        ((), "去年各渠道的订单数", None, 1, None),
    ]

    labels = shop.folder / "evals/labels/mine.yaml"
    labels.write_text(written := f"- {{id: {made.cases[0].id}, expected: 1}}")
    for question in ("各渠道上月销售额合计", "退款率", "退款率"):
        service.ask(question, ann)
    assert [extract(service, admin, 1).new for _ in range(3)] == [1, 1, 0]
    assert labels.read_text() == written
    known = load_suite(shop.folder, SuiteOptions()).known
    assert (known[0].question, known[0].expected) == ("再按大区拆一下", "1")
    assert [case.question for case in known].count("各渠道上月销售额合计") == 1

    with pytest.raises(Refusal, match="admin"):
        extract(service, ann, 10)
