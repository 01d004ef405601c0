"""Writes docs/reference.md and .env.example from the code's own descriptions. A test holds them in step."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import typer.main
from pydantic import BaseModel
from pydantic.fields import FieldInfo

from tieout.interfaces.cli import app
from tieout.project import Project, Settings
from tieout.project.load import specs_in
from tieout.project.settings import PREFIX

ROOT = Path(__file__).parent.parent
ASKED_FIRST = ("model", "base_url", "api_key")


def table(titles: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    titles = list(titles)
    lines = (titles, ["---"] * len(titles), *rows)
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def default(field: FieldInfo) -> str:
    value = None if field.is_required() else field.default
    if isinstance(value, bool):
        return str(value).lower()
    return str(value) if isinstance(value, str | int | float) else ""


def fields(model: type[BaseModel], name: str = "{}") -> str:
    rows = (
        (
            f"`{name.format(key).upper() if model is Settings else field.alias or key}`",
            "required" if field.is_required() else f"`{default(field)}`" if default(field) else "",
            field.description or "",
        )
        for key, field in model.model_fields.items()
    )
    return table(("name", "default", "meaning"), rows)


def keys(model: type[BaseModel], path: str = "") -> Iterator[str]:
    yield f"### {f'`{path}`' if path else 'Top level'}\n\n{fields(model)}"
    for key, field in model.model_fields.items():
        for spec in specs_in(field.annotation):
            step = ".NAME" if "dict[" in str(field.annotation) else "[]" if "tuple[" in str(field.annotation) else ""
            yield from keys(spec, f"{path}.{key}{step}".lstrip("."))


def commands(command: object, path: str) -> Iterator[tuple[str, str, str]]:
    for name, child in getattr(command, "commands", {}).items():
        if not hasattr(child, "commands") or child.invoke_without_command:
            names = [each.opts[0] for each in child.params if each.opts[0].startswith("-")]
            options = " ".join(f"`{option}`" for option in names if option != "--project")
            yield f"`{path} {name}`", " ".join((child.help or "").split("\n\n")[0].split()), options
        yield from commands(child, f"{path} {name}")


def reference() -> str:
    parts = (
        "# Reference",
        "`make docs` writes this page from the code.",
        "## Commands",
        "A command finds its project from the working directory, or `--project`. `-h` explains its options. It exits"
        " with 0 on success, also when a request now waits for a person, and with 1 on an error or an unanswered"
        " question.",
        table(("command", "does", "options"), commands(typer.main.get_command(app), "tieout")),
        "## Settings",
        "These come from the environment, or from `.env` in the project's folder. The environment wins.",
        fields(Settings, PREFIX + "{}"),
        "## tieout.yaml",
        "[The project file](project.md) shows these in use.",
        *keys(Project),
    )
    return "\n\n".join(parts) + "\n"


def env_example() -> str:
    entries = (
        f"# {field.description}\n{'' if name in ASKED_FIRST else '# '}{PREFIX}{name.upper()}={default(field)}\n"
        for name, field in Settings.model_fields.items()
    )
    return "\n".join(("# Copy this to .env beside your tieout.yaml. Every setting may be left out.\n", *entries))


GENERATED = {ROOT / "docs" / "reference.md": reference, ROOT / ".env.example": env_example}

if __name__ == "__main__":
    for file, content in GENERATED.items():
        file.write_text(content(), encoding="utf-8")
