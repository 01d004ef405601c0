"""What changed between runs, and where their models disagree."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import comb

from pydantic import BaseModel

from tieout.errors import SetupError
from tieout.evals.records import Graded, RunFolder
from tieout.evals.summary import Proportion, rate

SCORED = ("right", "wrong")


class ChangedCase(BaseModel, frozen=True):
    id: str
    question: str
    reason: str
    """Why it was wrong, in the run where it was."""


class AnswerGroup(BaseModel, frozen=True):
    runs: tuple[str, ...]
    answer: str
    sql: tuple[str, ...]


class Disagreement(BaseModel, frozen=True):
    id: str
    question: str
    camps: list[AnswerGroup]


class RunAccuracy(BaseModel, frozen=True):
    id: str
    model: str | None
    accuracy: Proportion | None
    """On the cases that every run scored."""


class RunComparison(BaseModel, frozen=True):
    runs: list[RunAccuracy]
    changed: list[str]
    """This and the next three are of the last run against the first."""
    fixed: list[ChangedCase]
    broke: list[ChangedCase]
    p_value: float
    """McNemar's exact test: how often chance alone would give so uneven a split of fixed and broken."""
    not_compared: int
    disagreements: list[Disagreement]


def compare(folders: Sequence[RunFolder]) -> RunComparison:
    if len(folders) < 2:
        raise SetupError("bad_run", "A comparison takes two runs or more.", "Make one with `tieout eval run`.")
    manifests, results = [folder.manifest() for folder in folders], [folder.results() for folder in folders]
    names = [manifest.id for manifest in manifests]
    shared = [[run[id_] for run in results] for id_ in sorted(results[0]) if all(id_ in run for run in results)]
    if not shared:
        raise SetupError("bad_run", f"Runs {', '.join(names)} share no case.", "Name runs of the same cases.")
    scored = [case for case in shared if all(graded.outcome in SCORED for graded in case)]
    fixed = [_change(first) for first, *_, last in scored if (last.outcome, first.outcome) == SCORED]
    broke = [_change(last) for first, *_, last in scored if (first.outcome, last.outcome) == SCORED]
    rights = [sum(case[number].outcome == "right" for case in scored) for number in range(len(folders))]
    several_models = len({manifest.model for manifest in manifests}) > 1
    return RunComparison(
        runs=[
            RunAccuracy(id=manifest.id, model=manifest.model, accuracy=rate(right, len(scored)))
            for manifest, right in zip(manifests, rights, strict=True)
        ],
        changed=manifests[0].changes(manifests[-1]),
        fixed=fixed,
        broke=broke,
        p_value=sign_test(len(fixed), len(broke)),
        not_compared=len(set().union(*results)) - len(scored),
        disagreements=list(_disagreements(shared, names)) if several_models else [],
    )


def sign_test(first: int, second: int) -> float:
    flips = first + second
    return min(1.0, 2 * sum(comb(flips, heads) for heads in range(min(first, second) + 1)) / (1 << flips))


def _change(wrong: Graded) -> ChangedCase:
    return ChangedCase(id=wrong.id, question=wrong.question, reason=wrong.reason)


def _disagreements(cases: list[list[Graded]], names: list[str]) -> Iterator[Disagreement]:
    for case in cases:
        if all(graded.outcome == "right" for graded in case):
            continue
        groups: list[tuple[Graded, list[str]]] = []
        for name, graded in zip(names, case, strict=True):
            if not graded.fingerprint:
                continue
            if agreeing := next((runs for first, runs in groups if _agree(first, graded)), None):
                agreeing.append(name)
            else:
                groups.append((graded, [name]))
        if len(groups) > 1:
            shown = [AnswerGroup(runs=tuple(runs), answer=first.answer, sql=first.sql) for first, runs in groups]
            yield Disagreement(id=case[0].id, question=case[0].question, camps=shown)


def _agree(first: Graded, second: Graded) -> bool:
    """One may have columns that the other lacks."""
    ours, theirs = Counter(first.fingerprint), Counter(second.fingerprint)
    return ours <= theirs or theirs <= ours
