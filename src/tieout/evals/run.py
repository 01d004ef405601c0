"""Running a suite: side by side, with each result kept as it comes, so that a run can be resumed."""

import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

from tieout.errors import Refusal, SetupError
from tieout.evals.cases import Case
from tieout.evals.grade import grade
from tieout.evals.judge import Judge
from tieout.evals.manifest import manifest_of
from tieout.evals.match import ResultRows
from tieout.evals.records import Graded, RunFolder, write_file
from tieout.evals.sandbox import Sandbox, sandbox, with_headroom, without_answers
from tieout.evals.score import expected_rows
from tieout.evals.suite import Suite
from tieout.evals.summary import Summary, summarize
from tieout.project import Project, Settings, load_settings

OUTAGES = frozenset({"model_error", "database_error"})
"""These say nothing of the answer, so a resumed run asks again."""
FIRST_ROWS = 20
"""Of each result, those that a note is searched for."""

T = TypeVar("T")
Progress = Callable[[int, Graded], None]


def run_suite(
    suite: Suite, folder: RunFolder, progress: Progress, *, jobs: int, resume: bool, judge: str | None
) -> Summary:
    earlier = folder.manifest() if resume else None
    settings = load_settings(suite.home)
    settings = settings.model_copy(update={"now": earlier.now if earlier else settings.now or datetime.now(UTC)})
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(TemporaryDirectory(prefix="tieout-eval-")))
        projects = {db: suite.project(db, scratch) for db in dict.fromkeys(case.db for case in suite.cases)}
        manifest = manifest_of(folder.path.name, suite, projects, settings, judge)
        if earlier and (changes := earlier.changes(manifest)):
            message = f"Since run {earlier.id} began, these have changed: {', '.join(changes)}."
            raise SetupError("bad_run", message, "Resume it with the same files and options, or start a new run.")
        done = {id_: graded for id_, graded in folder.results().items() if resume and graded.miss not in OUTAGES}
        waiting = [case for case in suite.cases if case.id not in done]
        pairs = {
            db: stack.enter_context(_sandboxes(suite, db, projects[db], settings, scratch, folder, jobs))
            for db in dict.fromkeys(case.db for case in waiting)
        }
        withheld = sum(pair.withheld for pair in pairs.values())
        folder.begin(earlier or manifest.model_copy(update={"withheld": withheld}), list(done.values()))
        lock, opinion = threading.Lock(), Judge(judge, settings) if judge else None

        def take(case: Case) -> None:
            graded = grade(case, pairs[case.db].candidate, pairs[case.db].reference, opinion)
            with lock:
                folder.add(graded)
                done[case.id] = graded
                progress(len(done), graded)

        _in_parallel(take, waiting, jobs)
    summary = summarize(folder)
    write_file(folder.path / "report.txt", summary.text())
    write_file(folder.path / "report.json", summary.model_dump_json(indent=2))
    return summary


class _Sandboxes(NamedTuple):
    """They share no state, so that gold SQL is in no log that the candidate could read."""

    candidate: Sandbox
    reference: Sandbox
    withheld: int


@contextmanager
def _sandboxes(
    suite: Suite, db: str | None, whole: Project, settings: Settings, scratch: Path, folder: RunFolder, jobs: int
) -> Iterator[_Sandboxes]:
    """The golds are run once beforehand, to know which texts state their results."""
    with sandbox(with_headroom(whole), settings, scratch / f"reference-{db}") as reference:
        asked, known = ([case for case in cases if case.db == db] for cases in (suite.cases, suite.known))
        results = chain.from_iterable(_in_parallel(partial(_first_rows, reference), asked, jobs))
        shown = without_answers(whole, known, [*suite.sources, folder.path.parent], results)
        withheld = len(whole.examples) + len(whole.notes) - len(shown.examples) - len(shown.notes)
        with sandbox(shown, settings, scratch / f"candidate-{db}") as candidate:
            yield _Sandboxes(candidate, reference, withheld)


def _first_rows(reference: Sandbox, case: Case) -> list[tuple[Case, ResultRows]]:
    try:
        golds = [*reference.golds(case), *expected_rows(case)]
    except Refusal:  # such a case is not asked
        return []
    return [(case, ResultRows(gold.table.rows[: min(gold.size, FIRST_ROWS)])) for gold in golds]


def _in_parallel(work: Callable[[Case], T], cases: Iterable[Case], jobs: int) -> list[T]:
    """After a failure or an interrupt, no further case is begun."""
    pool = ThreadPoolExecutor(jobs)
    try:
        return [future.result() for future in as_completed([pool.submit(work, case) for case in cases])]
    finally:
        pool.shutdown(cancel_futures=True)
