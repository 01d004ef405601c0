"""What a run was made of, so that a resumed run or a comparison can tell what has changed."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from importlib.metadata import version
from importlib.resources import files
from typing import Any

from tieout.evals.cases import digest
from tieout.evals.records import Manifest
from tieout.evals.suite import Suite
from tieout.project import Project, Settings


def manifest_of(
    name: str, suite: Suite, projects: Mapping[str | None, Project], settings: Settings, judge: str | None
) -> Manifest:
    prompts = (files("tieout.agent") / "prompts").iterdir()
    hashed = {
        "cases": [case.model_dump(exclude_defaults=True) for case in suite.cases],
        **{f"prompts/{prompt.name}": prompt.read_text(encoding="utf-8") for prompt in prompts},
        **{key: value for db, project in projects.items() for key, value in _definitions(project, db)},
    }
    return Manifest(
        id=name,
        started=datetime.now(UTC),
        now=settings.now or datetime.now(UTC),
        version=version("tieout"),
        model=settings.model,
        fallback_model=settings.fallback_model,
        judge=judge,
        sources=tuple(map(str, suite.sources)),
        cases=len(suite.cases),
        left_out=len(suite.known) - len(suite.cases),
        hashes={key: digest(value) for key, value in sorted(hashed.items())},
    )


def _definitions(project: Project, db: str | None) -> Iterator[tuple[str, Any]]:
    """Each named entry apart, so that a comparison can say which one changed."""
    written = project.model_dump(exclude={"database"}, exclude_defaults=True)
    if db:
        yield f"databases.{db}", written
        return
    for key, value in written.items():
        if isinstance(value, dict):
            yield from ((f"{key}.{name}", entry) for name, entry in value.items())
        else:
            yield key, value
