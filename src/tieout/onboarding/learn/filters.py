"""The conditions that reports keep putting on a table."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from sqlglot import exp

from tieout.catalog import Column
from tieout.onboarding.learn.selects import ReportSelect, StoredExpression
from tieout.onboarding.learn.statements import ReportStatement, SourceLine, are_public, evidence
from tieout.onboarding.numbering import numbered
from tieout.onboarding.trial import ProposedEdit, Trial
from tieout.project.specs import RuleSpec, SegmentSpec
from tieout.semantic.model.binding import conjuncts

FEWEST_REPORTS = 2
SEGMENT_SHARE = 0.5
RULE_SHARE = 0.75
NAME_LENGTH = 48
SIGNS = {"<>": "not", "!=": "not", ">=": "from", "<=": "up to", ">": "over", "<": "under"}


def propose_filters(selects: Sequence[ReportSelect], trial: Trial) -> None:
    """A rule hides rows from every query. So where anything is known to need those rows, a segment is proposed."""
    readers: dict[str, set[ReportStatement]] = defaultdict(set)
    uses: dict[StoredExpression, dict[ReportStatement, SourceLine]] = defaultdict(dict)
    for select in selects:
        for table in select.tables:
            readers[table].add(select.statement)
        for condition in select.conditions:
            if not select.period_column(condition) and (part := select.expression(condition)) and len(part.tables) == 1:
                uses[part].setdefault(select.statement, select.statement.place(condition))
    project = trial.catalog.project
    known = rule_conditions(trial) | _conditions_of(project.segments.values(), trial)
    names, proposals = {*project.rules, *project.segments}, []
    for part, places in uses.items():
        [table] = part.tables
        share = len(places) / len(readers[table])
        if len(places) < FEWEST_REPORTS or share < SEGMENT_SHARE or normalized(part.sql) in known:
            continue
        if not are_public([part.sql], f"filter {next(iter(places.values())).name}", trial):
            continue
        contested = any(_is_contested(column, part, selects, trial) for column in part.columns)
        kind = "rule" if share >= RULE_SHARE and not contested else "segment"
        where = _qualified(trial.syntax.parse(part.sql), None, trial)
        names.add(name := _name(f"{table} {where}", names))
        entry = {"table": table, "where": where, **evidence(places.values())}
        proposals.append(ProposedEdit(f"{kind} {name}", {f"{kind}s": {name: entry}}))
    trial.offer(proposals)


def normalized(sql: str) -> str:
    """What two ways of typing the same SQL share. Strings are kept as they are."""
    return re.sub(r"""('[^']*')|[^']+""", lambda part: part[1] or re.sub(r'[\s"`]', "", part[0].casefold()), sql)


def rule_conditions(trial: Trial) -> set[str]:
    """The rules' conditions, normalized. Every query has these already."""
    return _conditions_of(trial.catalog.project.rules.values(), trial)


def _conditions_of(specs: Iterable[RuleSpec | SegmentSpec], trial: Trial) -> set[str]:
    return {
        normalized(
            _qualified(
                exp.paren(part) if isinstance(part, exp.Or) else part, trial.catalog.any_table(spec.table).name, trial
            )
        )
        for spec in specs
        for part in conjuncts(trial.syntax.parse(spec.where))
    }


def _qualified(condition: exp.Expr, table: str | None, trial: Trial) -> str:
    for column in condition.find_all(exp.Column):
        column.set("db", None)
        column.set("table", table and exp.to_identifier(table, quoted=False))
    return trial.syntax.render(condition)


def _is_contested(column: Column, part: StoredExpression, selects: Sequence[ReportSelect], trial: Trial) -> bool:
    """Whether a report, or the project, has any other use for the column."""
    project, named = trial.catalog.project, re.compile(rf"\b{re.escape(column.name)}\b", re.IGNORECASE)
    written = [
        *(text for metric in project.metrics.values() for text in (metric.sql, metric.where) if text),
        *(segment.where for segment in project.segments.values()),
    ]
    if any(named.search(text.replace(part.sql, "")) for text in written):
        return True

    def mentions(select: ReportSelect, nodes: Iterable[exp.Expr]) -> int:
        alike = (node for node in nodes if isinstance(node, exp.Column) and named.fullmatch(node.name))
        return sum(1 for node in alike if (traced := select.trace(node)) and traced.column is column)

    return any(
        mentions(
            select, (node for node in select.scope.node.find_all(exp.Column) if node.parent_select is select.scope.node)
        )
        > sum(mentions(select, each.walk()) for each in select.conditions if select.expression(each) == part)
        for select in selects
    )


def _name(condition: str, taken: set[str]) -> str:
    for sign, word in SIGNS.items():
        condition = condition.replace(sign, f" {word} ")
    name = "_".join(re.findall(r"[^\W_]+", condition.lower()))[:NAME_LENGTH].rstrip("_")
    return next(each for each in numbered(name) if each not in taken)
