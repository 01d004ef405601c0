"""The likely fix for a complaint, as a filled-in form. It is a guess, which a person edits and previews."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import BaseModel
from rapidfuzz import fuzz, process, utils
from sqlglot import exp

from tieout.app.definitions.glossary import ProjectGlossary
from tieout.app.workspace import Workspace
from tieout.catalog import Column
from tieout.project import Caller

MIN_LIKENESS = 70
MAX_VALUES = 50
"""A column with more may hold names, and any word of a comment can be somebody's name."""
_ONLY = re.compile(r"\b(?:only|just)\b|只|仅", re.IGNORECASE)


class Draft(BaseModel, frozen=True):
    kind: Literal["metric", "synonym", "note"]
    name: str | None = None
    where: str | None = None
    word: str | None = None
    text: str | None = None


def for_unknown_word(word: str, workspace: Workspace) -> Draft:
    """A synonym, of the metric whose words it resembles if there is one."""
    metrics = workspace.project.metrics
    names = {known: name for name, spec in metrics.items() for known in (name, *spec.words())}
    match = process.extractOne(
        word, list(names), scorer=fuzz.WRatio, processor=utils.default_process, score_cutoff=MIN_LIKENESS
    )
    return Draft(kind="synonym", word=word, name=names[match[0]] if match else None)


def for_wrong_metric(name: str, comments: Sequence[str], workspace: Workspace, reviewer: Caller) -> Draft:
    """A comment that names stored values most often means that their rows should not count, or that only they do."""
    shown = ProjectGlossary(workspace, reviewer, "en").metric(name)
    spec, draft = workspace.project.metrics[name], Draft(kind="metric", name=name)
    if not spec.sql or (spec.where and not shown.where):
        return draft
    for comment in comments:
        for column, values in _named_values(comment, name, workspace, reviewer):
            added = workspace.engine.syntax.render(_condition(column, values, keep=bool(_ONLY.search(comment))))
            earlier = spec.where and (f"({spec.where})" if _has_or(spec.where, workspace) else spec.where)
            return draft.model_copy(update={"where": " AND ".join(filter(None, (earlier, added)))})
    return draft


def _named_values(
    comment: str, metric: str, workspace: Workspace, caller: Caller
) -> Iterator[tuple[Column, list[str]]]:
    """Not of a column that the metric limits already: what the comment means for that is less clear."""
    definition = workspace.metrics.definition(metric)
    for ref, stored in workspace.values.of(definition.cut_by, caller).items():
        column = workspace.catalog.column(ref)
        if ref not in definition.pinned and not column.spec.mask and len(stored) <= MAX_VALUES:
            named = [value for value in stored if _mentions(comment, (value, *column.spec.values.get(value, ())))]
            if named:
                yield column, named


def _mentions(comment: str, words: Sequence[str]) -> bool:
    patterns = (rf"(?<![a-z0-9]){re.escape(word)}s?(?![a-z0-9])" for word in words if len(word) > 1)
    return any(re.search(pattern, comment, re.IGNORECASE) for pattern in patterns)


def _condition(column: Column, values: list[str], *, keep: bool) -> exp.Expr:
    subject = exp.to_column(column.ref)
    literals = [exp.Literal.string(value) for value in values]
    if keep:
        return subject.isin(*literals) if len(values) > 1 else subject.eq(literals[0])
    others = subject.isin(*literals).not_() if len(values) > 1 else subject.neq(literals[0])
    return exp.paren(others.or_(subject.is_(exp.null()))) if column.nullable else others


def _has_or(condition: str, workspace: Workspace) -> bool:
    return isinstance(workspace.engine.syntax.parse(f"SELECT 1 WHERE {condition}").args["where"].this, exp.Or)
