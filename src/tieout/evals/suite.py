"""Which cases a run has, and the project that each is asked of."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tieout.app.history.cases import EVALS, Case, in_language, read_cases, sampled
from tieout.engines.registry import dialect_of
from tieout.errors import SetupError, suggest
from tieout.evals.benchmark import Benchmark
from tieout.language.scripts import Language
from tieout.project import FILE_NAME, Project, find_project, load_project


@dataclass(frozen=True)
class SuiteOptions:
    sources: Sequence[Path] = ()
    labels: Path | None = None
    database: str | None = None
    language: Language | None = None
    sample: int | None = None
    seed: int = 0
    load: bool = False


@dataclass(frozen=True)
class Suite:
    home: Path
    """The folder whose settings apply, and under which runs are kept."""
    sources: Sequence[Path]
    known: Sequence[Case]
    cases: Sequence[Case]
    """Those of the known cases that are to be run."""
    subject: Project | Benchmark

    @property
    def threshold(self) -> float:
        """The accuracy that is asked for by default: a project's cases must all pass, and a benchmark only measures."""
        return 0 if isinstance(self.subject, Benchmark) else 1

    def project(self, db: str | None, scratch: Path) -> Project:
        return self.subject.project(db or "", scratch) if isinstance(self.subject, Benchmark) else self.subject


def home_of(folder: Path | None) -> Path:
    """A public benchmark needs no project, so the working directory stands in for one."""
    if folder or any((place / FILE_NAME).is_file() for place in (Path.cwd(), *Path.cwd().parents)):
        return find_project(folder).parent
    return Path.cwd()


def load_suite(folder: Path | None, options: SuiteOptions) -> Suite:
    if options.load and not options.database:
        raise SetupError("bad_cases", "--load has no server to load into.", "Pass --database, with {db} in its URL.")
    home = home_of(folder)
    usual = [home / EVALS / "cases", *(() if options.labels else [home / EVALS / "labels"])]
    sources = [*(options.sources or filter(Path.is_dir, usual)), *filter(None, [options.labels])]
    known = read_cases(sources)
    if not known:
        hint = f"Write some in {EVALS}/labels/, run `tieout eval extract`, or name a file of questions."
        raise SetupError("bad_cases", "There are no cases.", hint)
    subject = _subject(folder, known, sources, options)
    roles = subject.roles if isinstance(subject, Project) else {}
    for case in known:
        if case.role and case.role not in roles:
            raise SetupError(
                "bad_cases", f"Case {case.id} has the unknown role {case.role}.", suggest(case.role, roles)
            )
    dialect = subject.dialect if isinstance(subject, Benchmark) else dialect_of(subject)
    fitting = in_language([case for case in known if case.dialect in (None, dialect)], options.language)
    if not fitting:
        hint = "--language zh needs `question_zh`, and --database chooses the dialect."
        raise SetupError("bad_cases", f"No case is for {dialect} in that language.", hint)
    return Suite(home, sources, known, sampled(fitting, options.sample, options.seed), subject)


def _subject(folder: Path | None, cases: list[Case], sources: list[Path], options: SuiteOptions) -> Project | Benchmark:
    if not any(case.db for case in cases) and not options.database:
        return load_project(folder)
    places = {source.resolve() if source.is_dir() else source.resolve().parent for source in sources}
    if not all(case.db for case in cases) or len(places) > 1:
        message = "Each case of a benchmark needs a `db`, and its files must share a folder."
        raise SetupError("bad_cases", message, "Run a project's cases apart, with no --database.")
    return Benchmark(places.pop() / "databases", options.database, options.load)
