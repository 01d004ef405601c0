"""The tools that read: definitions, queries and the check of an answer."""

from typing import Annotated, Literal

from pydantic import Field

from tieout.errors import Refusal
from tieout.semantic import Finding, MetricQuery, recall
from tieout.tools.registry import Arguments, Output, Tool
from tieout.tools.workbench import Call
from tieout.tracing import keep_private

MAX_TEXT = 2000
Words = Annotated[str, Field(max_length=MAX_TEXT)]


class GetContext(Arguments):
    question: Words
    keywords: tuple[Words, ...] = Field((), max_length=50, description="in the schema's language")


class Search(Arguments):
    search: Words = ""


class DescribeTable(Arguments):
    table: Words


class GetMetric(Arguments):
    name: Words


class QueryMetrics(MetricQuery):
    purpose: Words = ""


class CheckSql(Arguments):
    sql: str


class ExecuteSql(CheckSql):
    purpose: Words = ""
    accept: tuple[Literal["fanout"], ...] = ()


class VerifyAnswer(Arguments):
    text: str
    query_ids: tuple[str, ...] = Field(max_length=20)


def get_context(call: Call, given: GetContext) -> Output:
    budget = call.bench.settings.context_tokens
    context = call.bench.knowledge.context(given.question, call.caller, given.keywords, budget)
    return context.model_dump(mode="json") | {"today": call.today.isoformat()}


def list_tables(call: Call, given: Search) -> Output:
    return call.bench.knowledge.tables(call.caller, given.search or None).model_dump(mode="json", exclude_none=True)


def describe_table(call: Call, given: DescribeTable) -> Output:
    return call.bench.knowledge.describe(given.table, call.caller).model_dump(mode="json", exclude_defaults=True)


def get_metric(call: Call, given: GetMetric) -> Output:
    definition = call.bench.knowledge.screen(call.caller).metric(call.bench.metrics.definition(given.name))
    return definition.model_dump(mode="json", exclude_none=True)


def query_metrics(call: Call, given: QueryMetrics) -> Output:
    query = MetricQuery.model_validate(given.model_dump(exclude={"purpose"}))
    return _shown(call.bench.metrics.run(query, call.caller, call.today, given.purpose))


def check_sql(call: Call, given: CheckSql) -> Output:
    checked = call.bench.metrics.check_sql(given.sql, call.caller)
    return {
        "ok": True,
        "sql": checked.sql,
        "rules_applied": list(checked.rules_applied),
        "masked": list(checked.masked),
    } | ({"needs_approval": list(checked.sensitive)} if checked.sensitive else {})


def execute_sql(call: Call, given: ExecuteSql) -> Output:
    if given.accept and call.by_planner:
        raise Refusal("bad_arguments", "The planner cannot accept a refusal.", "Mend the query as its hint says.")
    return _shown(call.bench.metrics.run_sql(given.sql, call.caller, given.purpose, given.accept))


def verify_answer(call: Call, given: VerifyAnswer) -> Output:
    if call.bench.catalog.project.holds_reads:
        keep_private()  # the text may quote an approved read
    findings = [recall(call.bench.store.queries, query_id, call.caller) for query_id in given.query_ids]
    return call.bench.reporter.verify(given.text, findings).model_dump(mode="json")


def _shown(finding: Finding) -> Output:
    """The result, and whatever else its reader must know: the dates used, ties, columns that pose as a metric."""
    remarks = finding.meaning.model_dump(mode="json", exclude={"headings", "evidence"}, exclude_defaults=True)
    result = {name: list(part) if isinstance(part, tuple) else part for name, part in finding.result}
    return result | remarks  # the rows are JSON already, and a dump would copy each of them


READING_TOOLS = (
    Tool(
        "get_context",
        "Tables, joins, values, metrics and rules for a question. Call it first.",
        GetContext,
        get_context,
        explores=True,
    ),
    Tool("list_tables", "The readable tables.", Search, list_tables, explores=True),
    Tool("describe_table", "A table's columns, keys, joins and values.", DescribeTable, describe_table, explores=True),
    Tool("get_metric", "A metric's definition, and what it can be cut by.", GetMetric, get_metric, explores=True),
    Tool(
        "query_metrics",
        "Query defined metrics. Prefer it to SQL. Periods include their end.",
        QueryMetrics,
        query_metrics,
        explores=True,
    ),
    Tool("check_sql", "Check a SELECT without running it.", CheckSql, check_sql, explores=True),
    Tool(
        "execute_sql",
        "Run one SELECT, with the rules applied. MEASURE(name) expands a metric.",
        ExecuteSql,
        execute_sql,
        explores=True,
    ),
    Tool("verify_answer", "Check each figure in a text against results.", VerifyAnswer, verify_answer),
)
