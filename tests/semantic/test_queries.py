from datetime import date
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from tests.semantic import bookshop
from tests.semantic.bookshop import CALLER, TODAY, numbers
from tests.support.engines import ENGINES
from tieout.errors import Refusal
from tieout.language.scripts import script_of
from tieout.semantic import MetricQuery, MetricRefusal, Order, RowQuery

CASES = YAML(typ="safe").load(Path(__file__).with_name("queries.yaml"))
FLAGS = ("unfinished", "empty_ends", "null_group_left_out", "tied_at_limit", "empty_ranked_last")


def cases(key):
    return [pytest.param(case, id=f"{n}-{case['ask']['metrics'][0]}") for n, case in enumerate(CASES) if key in case]


@pytest.mark.parametrize("case", cases("sql"))
def test_rows_are_those_of_independent_sql(books, books_file, case):
    annotated = books.metrics.run(MetricQuery(**case["ask"]), CALLER, TODAY, "test")
    assert numbers(annotated.result) == [pytest.approx(list(row)) for row in books_file.run(case["sql"])]
    assert [flag for flag in FLAGS if getattr(annotated.metadata, flag)] == case.get("noted", [])
    assert annotated.result.columns == tuple(column.name for column in annotated.metadata.columns)
    assert books.metrics.load(annotated.result.query_id, CALLER) == annotated


@pytest.mark.parametrize("books", ["sqlite"], indirect=True)
@pytest.mark.parametrize("case", cases("refused"))
def test_refusals_name_their_cause(books, case):
    query = MetricQuery(**case["ask"])
    for attempt in (
        lambda: books.metrics.run(query, CALLER, TODAY, "test"),
        lambda: books.metrics.check(query, CALLER, TODAY),
    ):
        with pytest.raises(Refusal, match=case.get("says")) as refusal:
            attempt()
        assert refusal.value.code == case["refused"]
    if isinstance(refusal.value, MetricRefusal):
        assert script_of(refusal.value.explain("zh")) == "zh"


def test_a_refusal_is_explained_with_titles(open_shop):
    shop = open_shop(bookshop.YAML.replace("books: {label: title}", "books: {label: title, synonyms: [图书]}"))
    with pytest.raises(MetricRefusal, match="takings cannot be split or filtered by books") as refusal:
        shop.ask("takings", group_by=["books"])
    assert refusal.value.explain("en").startswith("net sales cannot be split")
    assert refusal.value.explain("zh").startswith("营业额不能按图书拆分")


def test_an_edited_query_loses_what_no_longer_applies():
    query = MetricQuery(metrics=["a"], group_by=["t"], grain="month", share=True, running_total=True, limit=3)
    query = query.model_copy(update={"order": Order(metric="a", of="running_total")})
    assert query.pruned() == query
    assert query.model_copy(update={"grain": None}).pruned() == MetricQuery(metrics=["a"], group_by=["t"], share=True)


def test_columns_are_named_plainly_and_say_what_they_hold(books):
    period = {"start": "2024-03-01", "end": "2024-12-31"}
    annotated = books.ask(
        "takings", group_by=["members", "towns.name"], grain="month", period=period, compare="previous", share=True
    )
    assert [(column.name, column.role, column.metric or column.column) for column in annotated.metadata.columns] == [
        ("month", "period", None),
        ("members", "group", "members.name"),
        ("members_id", "key", "members.id"),
        ("name", "group", "towns.name"),
        ("takings", "value", "takings"),
        *((f"takings_{role}", role, "takings") for role in ("previous", "change", "growth", "share")),
    ]
    assert annotated.metadata.query.period.end == TODAY


def test_a_long_empty_start_is_named_and_rows_end_with_the_data(books):
    period = {"start": "2022-02-10", "end": "2024-12-31"}
    annotated = books.ask("takings", grain="month", period=period, group_by=["sales.till"], today=date(2024, 9, 5))
    assert (annotated.result.rows[0][0], annotated.result.rows[-1][0]) == ("2022-12", "2024-04")
    ends = [f"{end.start}..{end.end}" for end in annotated.metadata.empty_ends]
    assert ends == ["2022-02-10..2022-11-30"]
    assert annotated.metadata.is_behind


def test_evidence_is_what_the_query_used(open_shop):
    evidence = open_shop().ask("basket", segments=["big"]).metadata.evidence
    assert [(item.kind, item.name, item.source) for item in evidence] == [
        ("metric", "basket", "naming_semantic"),
        ("metric", "copies", "naming_semantic"),
        ("metric", "receipts", "naming_semantic"),
        ("segment", "big", "guess"),
        ("join", "sale_lines.sale_id = sales.id", "data_evidence"),
    ]


def test_rules_apply_to_every_part_of_a_query(open_shop, books_file):
    rule = "rules:\n  no_staff: {table: members, where: id <> 3, cascade: true}\n"
    rows = open_shop(bookshop.YAML + rule).rows("takings joiners", group_by=["members.id"], share=True)
    [(whole,)] = books_file.run("SELECT SUM(total) FROM sales WHERE state = 'done' AND member_id IS NOT 3")
    assert 3 not in [row[0] for row in rows]
    assert rows[0][2] == pytest.approx(rows[0][1] / whole)


@pytest.mark.parametrize(
    "extra",
    [{}, {"limit": 3}, {"grain": "year", "compare": "previous"}, {"order": {"metric": "takings", "descending": False}}],
)
def test_a_masked_label_is_shown_masked(books, open_shop, extra):
    yaml = bookshop.YAML.replace("label: name\n    time", "label: phone\n    time")
    masked = open_shop(yaml, books.database).ask("takings", group_by=["members"], **extra).result
    plain, place = books.ask("takings", group_by=["members"], **extra).result, masked.columns.index("members")
    assert masked.masked == ("members",)
    assert all("****" in row[place] for row in masked.rows if row[place])
    assert {tuple(row[place + 1 :]) for row in masked.rows} == {tuple(row[place + 1 :]) for row in plain.rows}


@pytest.mark.parametrize("books", [engine for engine in ENGINES if engine != "sqlite"], indirect=True)
def test_money_stays_exact(books):
    result = books.ask("net", grain="year", compare="previous", running_total=True).result
    assert result.kinds == ("text", "decimal", "decimal", "decimal", "float", "decimal")


def test_a_time_can_stand_beside_figures_of_other_tables(books, books_file):
    [[joiners, copies, last]] = books.rows("joiners copies last_sale")
    assert (joiners, copies) == (8, books.rows("copies")[0][0])
    assert [(last.replace("T", " "),)] == books_file.run("SELECT MAX(sold_at) FROM sales")


def test_a_record_is_found_by_its_key_and_keeps_its_secrets(books):
    result = books.metrics.run(RowQuery(table="Members", key="3"), CALLER, TODAY, "test").result
    [record] = [dict(zip(result.columns, row, strict=True)) for row in result.rows]
    assert (record["name"], record["phone"], "pin" in record) == ("Bo", "015****0003", False)
    with pytest.raises(Refusal, match="cannot be a value"):
        books.metrics.check(RowQuery(table="members", key="3 OR 1=1"), CALLER, TODAY)
