"""The tools for requesting approval. None of them decides anything."""

from dataclasses import replace
from typing import Any

from pydantic import Field

from tieout.app.approvals.approvals import Approvals
from tieout.app.approvals.requests import SUMMARY_ROWS
from tieout.project import Project
from tieout.tools import Arguments, Output, Tool, ToolCall
from tieout.tools.reading import Words
from tieout.tracing import keep_private


class ProposeFix(Arguments):
    sql: str
    purpose: Words = Field("", description="the user's own words, for the approver")


class ProposeDefinition(Arguments):
    yaml: str
    purpose: Words = Field("", description="the user's own words, for the approver")


class GetApproval(Arguments):
    id: Words


def approval_tools(project: Project, approvals: Approvals) -> list[Tool[Any]]:
    def propose_fix(call: ToolCall, given: ProposeFix) -> Output:
        keep_private()
        return approvals.propose(given.sql, given.purpose, call.caller).shown()

    def propose_definition(call: ToolCall, given: ProposeDefinition) -> Output:
        # The preview holds the project's files and other people's questions, which are not for a model.
        caller = replace(call.caller, can=call.caller.can - {"confirm", "admin"}, at_terminal=False)
        return approvals.define(given.yaml, given.purpose, caller).shown()

    def get_approval(call: ToolCall, given: GetApproval) -> Output:
        keep_private()
        return approvals.get(
            given.id, replace(call.caller, can=call.caller.can - {"confirm", "admin"}), SUMMARY_ROWS
        ).shown()

    tools: list[Tool[Any]] = []
    if project.writes:
        tables = ", ".join(project.writes.tables)
        about = f"Propose one UPDATE or DELETE with a WHERE, on {tables}. Nothing is written until a person approves."
        tools.append(Tool("propose_fix", about, ProposeFix, propose_fix, "propose", read_only=False))
    if project.has_confirmers:
        about = (
            "When the user explains a term, propose a fragment of tieout.yaml, merged once a person approves: "
            "metrics: {NAME: {sql, where, formula, synonyms}}, segments or rules: {NAME: {table, where}}, joins, notes."
        )
        tools.append(
            Tool("propose_definition", about, ProposeDefinition, propose_definition, "propose", read_only=False)
        )
    if project.writes or project.has_read_approvals:
        about = "A request's outcome. Run an approved read again as it was. Pass a rejection's reason on; do not retry."
        tools.append(Tool("get_approval", about, GetApproval, get_approval))
    return tools
