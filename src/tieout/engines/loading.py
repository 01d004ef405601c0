"""Making a database from a script, for a public benchmark. One that exists already is left as it is."""

from pathlib import Path

from tieout.engines.registry import PACKAGES, module_of
from tieout.engines.urls import scheme_of
from tieout.errors import SetupError
from tieout.project import Project

LOCAL_DIALECT = "sqlite"
"""That of the engine which needs no server, and whose files public benchmarks come as."""


def dialect_of(project: Project) -> str:
    return PACKAGES.get(scheme := scheme_of(project), scheme)


def load_database(project: Project, script: Path) -> None:
    if not (loader := module_of(project, "loader")):
        raise SetupError("bad_cases", f"tieout cannot load a {dialect_of(project)} database.", "Load it yourself.")
    try:
        loader.load(project, script.read_text(encoding="utf-8-sig"))
    except (loader.DriverError, OSError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0]
        hint = "Check the script, and that the account may create databases."
        raise SetupError("bad_cases", f"{script} cannot be loaded: {cause}", hint) from None
