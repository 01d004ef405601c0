"""`tieout init`: a new project for a database or files, or a draft of the tables that an existing one lacks."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import tzlocal
from dotenv import set_key
from pydantic import TypeAdapter, ValidationError

from tieout.app import Service
from tieout.app.definitions.open_questions import AskedQuestion
from tieout.engines.files import loads
from tieout.engines.files.load import load_files
from tieout.errors import SetupError
from tieout.gate import unread_notes
from tieout.onboarding.assist import Assistant
from tieout.onboarding.draft import write
from tieout.onboarding.draft.model import Entries, Progress, ProjectDraft
from tieout.onboarding.draft.stages import draft_project
from tieout.onboarding.files import name_tables, path_from
from tieout.onboarding.numbering import numbered
from tieout.onboarding.questions import working_questions
from tieout.project import FILE_NAME, Project, Settings, load_project, load_settings
from tieout.project.load import read_environment
from tieout.project.open_questions import OpenQuestionSpec
from tieout.project.specs import FileSpec, TableSpec, Zone
from tieout.store.backends import url_of

URL_VARIABLE = "TIEOUT_DATABASE_URL"
TABLES_IN_A_FILE = 100
MAX_NAMED = 5


@dataclass(frozen=True)
class InitOptions:
    sources: Sequence[str]
    folder: Path
    timezone: str | None = None
    stored_timezone: str | None = None
    file_options: dict[str, Any] = field(default_factory=dict)
    progress: Progress = lambda _: None
    ask_zone: Callable[[str, str], str] | None = None
    """Given a column of times and a default, the zone that they are stored in."""
    uses_model: bool = True
    """If one is set."""


@dataclass
class InitResult:
    file: Path | None = None
    """None where an existing project lacks nothing."""
    is_offer: bool = False
    tables: list[str] = field(default_factory=list)
    joins: int = 0
    metrics: list[str] = field(default_factory=list)
    protected: list[str] = field(default_factory=list)
    suggested_masks: list[str] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)
    open_questions: list[AskedQuestion] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    questions: list[str] = field(default_factory=list)


def init_project(options: InitOptions) -> InitResult:
    """Nothing is written until the data has been read, and no existing file is replaced."""
    try:
        return _offer(options) if (options.folder / FILE_NAME).exists() else _create(options)
    except OSError as error:
        message = f"{options.folder} cannot be written: {error.strerror}."
        raise SetupError("bad_folder", message, "Name another folder.") from None


def known_zone(name: str) -> str:
    try:
        return TypeAdapter(Zone).validate_python(name)
    except ValidationError as error:
        raise SetupError("bad_setting", str(error.errors()[0]["ctx"]["error"])) from None


def _create(options: InitOptions) -> InitResult:
    folder, url = options.folder, _url_in(options.sources)
    zone = known_zone(options.timezone or tzlocal.get_localzone_name() or "UTC")
    stored = options.stored_timezone and known_zone(options.stored_timezone)
    files, doubts = ({}, []) if url else name_tables(options.sources, folder, options.file_options, ())
    source = {"database": _file_url(url, None) or url} if url else {"data_files": files}
    project = Project.model_validate(source | {"timezone": zone}).read_from(folder / FILE_NAME)
    with _loaded(project, options) as (readable, notes):
        draft = _drafted(readable, frozenset(), options)
        if not draft.tables:
            hint = "Check the URL and grants."
            raise SetupError("no_tables", "The database has no table that this account can see.", hint)
        if not stored and (column := _time_without_zone(draft)):
            stored = options.ask_zone and known_zone(options.ask_zone(column, zone))
            notes += [] if stored else [f"Stored times are taken to be in {zone}. If not, set `stored_timezone`."]
        folder.mkdir(parents=True, exist_ok=True)
        if files:
            loads.publish(readable, project)
    database = url and (_file_url(url, folder) or _save_in_dotenv(url, folder))
    head = {"database": database, "data_files": _written(files), "timezone": zone, "stored_timezone": stored}
    _write_project(folder, head, draft)
    options.progress("Trying the first questions")
    with Service(load_project(folder), load_settings(folder)) as service:
        questions = working_questions(draft, service.workspaces.current(), service.project.operator())
    return _result(folder / FILE_NAME, draft, [*doubts, *notes], questions=questions)


def _offer(options: InitOptions) -> InitResult:
    """The new tables are read under the project's own rules and masks."""
    project, url = load_project(options.folder), _url_in(options.sources) if options.sources else None
    database = project.database.get_secret_value()
    if options.sources and (database not in (url, _file_url(url, options.folder)) if url else not project.data_files):
        message = f"{options.folder / FILE_NAME} exists already, for other data."
        raise SetupError("project_exists", message, "Name a new folder with --project.")
    named, doubts = name_tables(
        () if url else options.sources, options.folder, options.file_options, project.data_files
    )
    held = {(spec.path, spec.sheet, spec.block) for spec in project.file_parts}
    files = {
        name: s for name, s in named.items() if held.isdisjoint({(s.path, s.sheet, s.block), (s.path, s.sheet, None)})
    }
    with _loaded(project.model_copy(update={"data_files": project.data_files | files}), options) as (readable, notes):
        with _scratch_service(readable, options.folder) as service:
            catalog = service.workspaces.current().catalog
        listed = frozenset(catalog.any_table(name).name for name in project.tables or ())
        added = {
            name: TableSpec(reviewed=tuple(column.name for column in table.info.columns if column.name))
            for name, table in catalog.all_tables.items()
            if name not in listed
        }
        draft = _drafted(readable.model_copy(update={"tables": (project.tables or {}) | added}), listed, options)
    if not draft.new:
        return InitResult(is_offer=True)
    text = "\n".join(
        (
            *write.sections({"data_files": _written(files)}),
            *write.table_sections(draft, draft.new),
            *write.definitions(draft),
        )
    )
    paths = (options.folder / f"{name}.yaml" for name in numbered("new-tables", "-"))
    file = next(path for path in paths if not path.exists() or path.read_bytes() == text.encode())
    file.write_bytes(text.encode())
    return _result(file, draft, [*doubts, *notes], is_offer=True)


@contextmanager
def _loaded(project: Project, options: InitOptions) -> Iterator[tuple[Project, list[str]]]:
    with ExitStack() as stack:
        options.progress("Loading the files" if project.data_files else "Reading the schema")
        load = stack.enter_context(load_files(project)) if project.data_files else None
        yield (load.project, load.notes) if load else (project, [])


@contextmanager
def _scratch_service(project: Project, folder: Path) -> Iterator[Service]:
    with TemporaryDirectory() as scratch:
        settings = Settings(state_url=url_of(Path(scratch, "state")), now=load_settings(folder).now)
        with Service(project, settings) as service:
            yield service


def _drafted(project: Project, listed: frozenset[str], options: InitOptions) -> ProjectDraft:
    assistant = Assistant(load_settings(options.folder) if options.uses_model else Settings())
    with _scratch_service(project, options.folder) as service:
        return draft_project(service.workspaces.current(), listed, options.progress, assistant)


def _write_project(folder: Path, head: Entries, draft: ProjectDraft) -> None:
    tables = []
    if len(draft.new) <= TABLES_IN_A_FILE:
        tables = write.table_sections(draft, draft.new)
    else:
        parts = next(folder / name for name in numbered("tables", "-") if not (folder / name).exists())
        parts.mkdir()
        head = head | {"include": f"{parts.name}/*.yaml"}
        for number, start in enumerate(range(0, len(draft.new), TABLES_IN_A_FILE), 1):
            text = "\n".join(write.table_sections(draft, draft.new[start : start + TABLES_IN_A_FILE]))
            (parts / f"{number:02}.yaml").write_text(text, encoding="utf-8")
    with (folder / FILE_NAME).open("x", encoding="utf-8") as file:
        file.write("\n".join((*write.sections(head), *tables, *write.definitions(draft))))


def _result(file: Path, draft: ProjectDraft, notes: list[str], **more: Any) -> InitResult:
    unread = [table.name for table in draft.new if not table.cells and table.size]
    unchecked = [f"{table.name}.{name}" for table in draft.new for name in table.unread]
    sampled = sorted(draft.tests.partly_read)
    return InitResult(
        file,
        tables=[table.name for table in draft.new],
        joins=sum(not {link.many.name, link.one.name} <= draft.listed for link in draft.joins),
        metrics=list(draft.metrics),
        protected=[f"{table.name}.{name}" for table in draft.new for name in sorted(table.protected)],
        suggested_masks=[f"{table.name}.{name}" for table in draft.new for name in table.people],
        rules=list(draft.rules),
        assumptions=_assumptions(draft),
        open_questions=[
            AskedQuestion.of(name, OpenQuestionSpec.model_validate(entries), "en")
            for name, entries in draft.questions.items()
        ],
        notes=[
            *notes,
            *(f"No rows of {name} could be read, so it is drafted from names alone." for name in unread),
            *([f"These could not be read, and so are masked: {_some(unchecked)}."] if unchecked else []),
            *([f"These could be tested on their first rows only: {_some(sampled)}."] if sampled else []),
            *unread_notes(draft.over_budget, draft.project),
            *draft.notes[:MAX_NAMED],
            *([_withheld_note(draft.withheld)] if draft.withheld else []),
        ],
        **more,
    )


def _assumptions(draft: ProjectDraft) -> list[str]:
    """Table by table, in the order of the metrics."""
    places = {table: place for place, table in enumerate(dict.fromkeys((*draft.base_tables.values(), *draft.new)))}
    made = (each for each in draft.assumptions if each[0] in places)
    return [sentence for _, sentence in sorted(made, key=lambda each: places[each[0]])]


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:MAX_NAMED]) + (", …" if names[MAX_NAMED:] else "")


def _withheld_note(names: Sequence[str]) -> str:
    return (
        f"These are withheld, as views that could bypass a mask: {_some(names)}. "
        "Give `rules_checked: true` to each that keeps every protection itself."
    )


def _time_without_zone(draft: ProjectDraft) -> str | None:
    """A time column that has a time of day and no zone."""
    for table in draft.new:
        if not table.time or "stored_timezone" in table.column_entries.get(table.time, ()):
            continue
        kind = table.source.columns[table.time].kind
        if kind == "datetime" or (kind == "text" and any(":" in str(value) for value in table.values(table.time))):
            return f"{table.name}.{table.time}"
    return None


def _url_in(sources: Sequence[str]) -> str | None:
    """A source like user:password@host counts as a URL, so that no error prints it as a file's name."""
    urls = [source for source in sources if "://" in source or (":" in source.partition("@")[0][2:] and "@" in source)]
    if not sources or (urls and len(sources) > 1):
        hint = "Name one database URL, or any number of CSV, Excel and Parquet files."
        raise SetupError("bad_source", "A project reads one database, or else files.", hint)
    return urls[0] if urls else None


def _file_url(url: str, folder: Path | None) -> str | None:
    """A file's URL as the project needs it: its path was typed from the working directory."""
    scheme, marker, path = url.partition(":///")
    file = Path(path).expanduser().absolute()
    if not marker or not (file.is_file() or (folder is None and file.suffix and "?" not in path)):
        return None
    return f"{scheme}:///{path_from(folder, file) if folder else file.as_posix()}"


def _save_in_dotenv(url: str, folder: Path) -> write.Variable:
    secrets, ignored, variables = folder / ".env", folder / ".gitignore", read_environment(folder)
    name = next(name for name in numbered(URL_VARIABLE) if variables.get(name, url) == url)
    secrets.touch(mode=0o600)
    set_key(secrets, name, url)
    if not ignored.exists() or b".env" not in ignored.read_bytes().split():
        with ignored.open("a", encoding="utf-8") as lines:
            lines.write("\n.env\n")
    return write.Variable(name)


def _written(files: dict[str, FileSpec]) -> Entries:
    return {table: spec.model_dump(exclude_defaults=True) for table, spec in files.items()}
