"""The tools that read: definitions, queries and the check of an answer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from tieout.project import Project
from tieout.report import Reporter
from tieout.semantic import AnnotatedResult, ListQuery, MetricQuery, SemanticLayer
from tieout.tools.registry import Arguments, Output, Tool, ToolCall
from tieout.tracing import keep_private

if TYPE_CHECKING:
    from tieout.retrieval.knowledge import Knowledge

MAX_TEXT = 2000
Words = Annotated[str, Field(max_length=MAX_TEXT)]


class GetContext(Arguments):
    question: Words
    keywords: tuple[Words, ...] = Field((), max_length=50)


class ListTables(Arguments):
    search: Words = ""


class DescribeTable(Arguments):
    table: Words


class GetMetric(Arguments):
    name: Words


class QueryMetrics(MetricQuery):
    purpose: Words = ""


class ListRecords(ListQuery):
    purpose: Words = ""


class CheckSql(Arguments):
    sql: str


class ExecuteSql(CheckSql):
    purpose: Words = ""
    accept: tuple[Literal["fanout"], ...] = ()


class GetResult(Arguments):
    query_id: Words
    offset: int = Field(0, ge=0)


class VerifyAnswer(Arguments):
    text: str
    query_ids: tuple[str, ...] = Field(max_length=20)


@dataclass(frozen=True)
class ReadingTools:
    project: Project
    metrics: SemanticLayer
    reporter: Reporter
    knowledge: Callable[[], "Knowledge"]
    """Built on first use, because its search libraries are slow to import."""
    context_tokens: int

    def tools(self) -> tuple[Tool[Any], ...]:
        return (
            Tool(
                "get_context",
                "The schema and metrics for a question.",
                GetContext,
                self.get_context,
                explores=True,
            ),
            Tool("list_tables", "The readable tables.", ListTables, self.list_tables, explores=True),
            Tool(
                "describe_table",
                "A table's columns, joins and values.",
                DescribeTable,
                self.describe_table,
                explores=True,
            ),
            Tool(
                "get_metric",
                "A metric's definition.",
                GetMetric,
                self.get_metric,
                explores=True,
            ),
            Tool("query_metrics", "Query metrics. Periods include their end.", QueryMetrics, self.query_metrics),
            Tool("list_records", "A table's rows, filtered and sorted.", ListRecords, self.list_records),
            Tool("check_sql", "Check a SELECT without running it.", CheckSql, self.check_sql, explores=True),
            Tool(
                "execute_sql",
                "Run one SELECT. MEASURE(name) expands a metric.",
                ExecuteSql,
                self.execute_sql,
            ),
            Tool("get_result", "More rows of a result.", GetResult, self.get_result),
            Tool("verify_answer", "Check a text's figures; print its references.", VerifyAnswer, self.verify_answer),
        )

    def get_context(self, call: ToolCall, given: GetContext) -> Output:
        context = self.knowledge().context(given.question, call.caller, given.keywords, self.context_tokens)
        return context.model_dump(mode="json") | {"today": call.today.isoformat()}

    def list_tables(self, call: ToolCall, given: ListTables) -> Output:
        return self.knowledge().tables(call.caller, given.search or None)

    def describe_table(self, call: ToolCall, given: DescribeTable) -> Output:
        return self.knowledge().describe(given.table, call.caller)

    def get_metric(self, call: ToolCall, given: GetMetric) -> Output:
        definition = self.knowledge().redactor(call.caller).metric(self.metrics.definition(given.name))
        return definition.model_dump(mode="json", exclude_none=True)

    def query_metrics(self, call: ToolCall, given: QueryMetrics) -> Output:
        query = MetricQuery.model_validate(given.model_dump(exclude={"purpose"}))
        return _shown(self.metrics.run(query, call.caller, call.today, given.purpose))

    def list_records(self, call: ToolCall, given: ListRecords) -> Output:
        query = ListQuery.model_validate(given.model_dump(exclude={"purpose"}))
        return _shown(self.metrics.run(query, call.caller, call.today, given.purpose))

    def check_sql(self, call: ToolCall, given: CheckSql) -> Output:
        checked = self.metrics.check_sql(given.sql, call.caller)
        return {
            "ok": True,
            "sql": checked.sql,
            "rules_applied": list(checked.rules_applied),
            "masked": list(checked.masked),
        } | ({"needs_approval": list(checked.sensitive)} if checked.sensitive else {})

    def execute_sql(self, call: ToolCall, given: ExecuteSql) -> Output:
        return _shown(self.metrics.run_sql(given.sql, call.caller, given.purpose, given.accept, describe=False))

    def get_result(self, call: ToolCall, given: GetResult) -> Output:
        if self.project.has_read_approvals:
            keep_private()  # it may be an approved read
        output = _shown(self.metrics.load(given.query_id, call.caller))
        return output | {"offset": given.offset, "rows": output["rows"][given.offset :]}

    def verify_answer(self, call: ToolCall, given: VerifyAnswer) -> Output:
        if self.project.has_read_approvals:
            keep_private()  # the text may quote an approved read
        results = [self.metrics.load(query_id, call.caller) for query_id in given.query_ids]
        return self.reporter.verify(given.text, results).model_dump(mode="json")


def _shown(annotated: AnnotatedResult) -> Output:
    """The result, and whatever else its reader must know: the dates used, ties, columns that pose as a metric."""
    remarks = annotated.metadata.model_dump(mode="json", exclude={"columns", "evidence"}, exclude_defaults=True)
    result = {name: list(part) if isinstance(part, tuple) else part for name, part in annotated.result}
    return result | remarks  # the rows are JSON already, and a dump would copy each of them
