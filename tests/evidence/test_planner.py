"""The planner with code and skills, and a scripted model."""

import pytest

from tests.support.scripted import sql_plan
from tests.support.shop import REAL_ORDERS
from tieout.errors import Refusal, SetupError
from tieout.project import Caller

ANN, ENGINEER = Caller("ann"), Caller("eve", None, frozenset({"ask", "read_code"}))
QUESTION = "How much of all sales was paid in instalments?"
FILTERED = {"query": {"metrics": ["gmv"], "filters": [{"column": "orders.tender", "op": "in", "values": [4]}]}}
PLACE, LINE = "app/checkout/payments.py:12", "INSTALMENTS = 4  # 分期付款"


def look(tool, **arguments):
    return {"tools": [{"tool": tool, "arguments": arguments}]}


def citing(place=PLACE, line=LINE):
    return {"steps": [FILTERED], "cite": {place: line}}


def test_a_meaning_is_found_in_the_code_and_cited(shop, model):
    model.will_say(look("search_code", pattern="tender|instalment"), citing())
    report = shop.service(model).ask(QUESTION, ENGINEER).report
    assert f"12:     {LINE}" in model.told(1)
    [(expected,)] = shop.sql(f"SELECT SUM(amount) FROM {REAL_ORDERS} WHERE status = 'paid' AND tender = 4")
    assert float(report.rows[0]["gmv"]) == pytest.approx(expected)
    assert any(PLACE in caveat for caveat in report.caveats)
    assert (report.confidence.source, report.confidence.item) == ("code_verified", PLACE)
    assert "INSTALMENTS" not in report.model_dump_json()


def test_a_citation_of_the_wrong_line_is_sent_back(shop, model):
    model.will_say(citing("app/checkout/payments.py:11"), citing())
    assert shop.service(model).ask(QUESTION, ENGINEER).report.confidence.source == "code_verified"
    assert f"It is at {PLACE}" in model.told(1)


@pytest.mark.parametrize(
    ("place", "line"),
    [(PLACE, "INSTALMENTS = 3"), (PLACE, "4"), (PLACE, ""), ("app/none.py:1", LINE), ("sales were 9,999", LINE)],
)
def test_an_invented_citation_makes_the_answer_a_guess(shop, model, place, line):
    model.will_say(citing(place, line), citing(place, line))
    report = shop.service(model).ask(QUESTION, ENGINEER).report
    assert report.confidence.source == "guess"
    assert place not in report.model_dump_json()


def test_without_the_permission_the_planner_hears_nothing_of_code(shop, model):
    model.will_say(look("search_code", pattern="tender"), citing())
    report = shop.service(model).ask(QUESTION, ANN).report
    assert "search_code" not in model.told(0)
    assert "cite" not in model.told(0)
    assert "not_permitted" in model.told(1)
    assert "payments.py" not in report.model_dump_json()


def test_a_skill_is_described_in_the_context_and_loaded_on_demand(shop, model):
    model.will_say(look("load_skill", name="sale-review"), {"decline": "No."})
    shop.service(model).ask("How did it go at the sale, all told?", ANN)
    assert "sale-review: How the shop reviews a sale" in model.told(0)
    assert "customers hold back" not in model.told(0)
    assert "customers hold back" in model.told(1)


def test_with_no_skills_there_is_no_word_of_them(shop, model):
    (shop.folder / "skills/sale-review/SKILL.md").unlink()
    model.will_say({"decline": "No."})
    shop.service(model).ask(QUESTION, ANN)
    assert "skill" not in model.told().casefold()


def test_a_skill_s_files_stay_inside_it_and_are_redacted(shop):
    folder = shop.folder / "skills/sale-review"
    (folder / "references").mkdir()
    (folder / "references/more.md").write_text("Steps:\n  - Go by city.\n  - Never show password_hash.\n")
    (folder / "fetch.py").write_text('API_KEY = "hunter2"')
    (folder / "link.md").symlink_to(shop.folder / "tieout.yaml")
    service = shop.service()

    def load(file):
        return service.call("load_skill", {"name": f"sale-review/{file}"}, ANN)["text"]

    assert load("references/more.md").strip() == "Steps:\n  - Go by city."
    assert load("fetch.py") == "API_KEY = [redacted]"
    for outside in ("link.md", "../../tieout.yaml", str(shop.folder / "tieout.yaml")):
        with pytest.raises(Refusal, match="has no file"):
            load(outside)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("# Review", "no front matter"),
        ("---\nname: other\ndescription: x\n---\n", "name of its folder"),
        ("---\nname: sale-review\n---\n", "`description` needs"),
        ("---\nname: sale-review\ndescription: a: b\n---\n", "not valid YAML"),
    ],
)
def test_a_broken_skill_is_named(shop, text, fault):
    (shop.folder / "skills/sale-review/SKILL.md").write_text(text)
    with pytest.raises(SetupError, match=f"SKILL.md.*{fault}"):
        shop.service().tools.exploring()


def test_sql_that_repeats_an_example_has_its_score(shop, model):
    sql = "SELECT COUNT(*) AS n FROM orders WHERE tender = 4"
    shop.edit("\nroles:", f"\nexamples: [{{question: q, sql: '{sql}', source: bi_sql}}]\nroles:")
    model.will_say(sql_plan(sql.replace("SELECT", "select\n"), say="{n}"), sql_plan(f"{sql}1", say="{n}"))
    service = shop.service(model)
    assert [service.ask(QUESTION, ANN).report.confidence.source for _ in "12"] == ["bi_sql", "naming_semantic"]
