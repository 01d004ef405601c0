"""The reports that say what they answer, and run as they are."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from tieout.errors import Refusal
from tieout.onboarding.learn.statements import ReportStatement, are_public, evidence
from tieout.onboarding.trial import ProposedEdit, Trial

MAX_SQL = 2000
"""A longer one would take the whole of a question's context."""

_TITLE = re.compile(
    r"(?i)(?:question|q|title|report|description|purpose|name|问题|报表|标题|说明|描述|功能)\s*[:：]\s*(.+)"
)
_NO_TITLE = re.compile(r"(?i)[\w -]{1,16}[:：]|copyright|licen[sc]e|todo\b|(select|from|where|and)\b.*[=*(_]")


def propose_examples(statements: Sequence[ReportStatement], trial: Trial) -> None:
    asked, proposals = {example.question.casefold() for example in trial.catalog.project.examples}, []
    for statement in statements:
        question = _question(statement)
        if not question or question.casefold() in asked:
            continue
        with trial.attempt(what := f"example {statement.place().name}"):
            sql = _runnable(statement, trial)
            if are_public((question, sql), what, trial):
                asked.add(question.casefold())
                example = {"question": question, "sql": sql, **evidence([statement.place()])}
                proposals.append(ProposedEdit(f"example {question}", {"examples": [example]}))
    trial.offer(proposals)


def _runnable(statement: ReportStatement, trial: Trial) -> str:
    if not statement.text.is_complete:
        raise Refusal("syntax_error", "It has parameters, so it cannot run as it is.")
    if len(sql := trial.syntax.render(statement.query)) > MAX_SQL:
        raise Refusal("too_costly", f"It is longer than {MAX_SQL:,} characters.")
    trial.metrics.check_sql(sql, trial.caller)
    return sql


def _question(statement: ReportStatement) -> str | None:
    """From the comment above it, or else the name of a file that it has to itself."""
    lines = [line.strip(" \t-=*/#") for comment in statement.text.comments for line in comment.splitlines()]
    titles = [title[1] for line in lines if (title := _TITLE.fullmatch(line))]
    prose = [line for line in lines if re.search(r"\w", line) and not _NO_TITLE.match(line)]
    words = re.sub(r"^[\d_-]+", "", PurePosixPath(statement.file).stem).replace("_", " ").replace("-", " ")
    named = [words] if statement.alone and (" " in words or not words.isascii()) else []
    return next(iter([*titles, *prose, *named]), None)
