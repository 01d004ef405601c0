"""Skills, in the Agent Skills format: the description is always in the context, and the body is loaded on demand."""

import re
from dataclasses import dataclass
from pathlib import Path

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from tieout.errors import Refusal, SetupError, suggest
from tieout.project import Project
from tieout.retrieval.code.secrets import is_withheld, redacted

MAIN = "SKILL.md"
MAX_BYTES = 50_000
MAX_DESCRIPTION = 1024

_NAME = re.compile(r"(?=.{1,64}$)[^\W_]+(-[^\W_]+)*")
_FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?\n)---[ \t]*(?:\n|$)(.*)", re.DOTALL)
_FORM = "Start it with a line of ---, then `name: …` and `description: …`, and another line of ---."


@dataclass(frozen=True)
class Skill:
    name: str
    description: str
    body: str
    folder: Path

    def files(self) -> list[str]:
        inside = (path for path in self.folder.rglob("*") if path.resolve().is_relative_to(self.folder))
        names = sorted(path.relative_to(self.folder).as_posix() for path in inside if path.is_file())
        return [name for name in names if not is_withheld(name)]

    def read(self, file: str) -> str:
        """One of the files that the body may refer to. A script is never run, and any key in it is redacted."""
        if (name := file.removeprefix("./")) not in (names := self.files()):
            raise Refusal("not_found", f"The skill {self.name} has no file {file}.", suggest(file, names))
        try:
            return redacted(_text(self.folder / name))
        except SetupError as error:
            raise Refusal("not_found", f"{name} is not a text of at most {MAX_BYTES:,} bytes.") from error


def read_skills(project: Project) -> dict[str, Skill]:
    skills = (_skill(file) for file in sorted(project.folder.glob(f"skills/[!.]*/{MAIN}")))
    return {skill.name: skill for skill in skills if not project.withholds(f"{skill.description}\n{skill.body}")}


def _skill(file: Path) -> Skill:
    parts = _FRONT_MATTER.fullmatch(_text(file).lstrip())
    try:
        fields = YAML(typ="base").load(parts[1]) if parts else None
    except YAMLError:
        hint = "Put quotes around a description that holds `: `."
        raise SetupError("bad_skill", f"{file}: its front matter is not valid YAML.", hint) from None
    if not parts or not isinstance(fields, dict):
        raise SetupError("bad_skill", f"{file} has no front matter.", _FORM)
    name, description = file.parent.name, fields.get("description")
    if fields.get("name") != name or name != name.lower() or not _NAME.fullmatch(name):
        hint = "Use up to 64 lowercase letters, digits and single hyphens for both."
        raise SetupError("bad_skill", f"{file}: `name` should be the name of its folder.", hint)
    if not isinstance(description, str) or not 0 < len(description.strip()) <= MAX_DESCRIPTION:
        hint = "Say what the skill is for, and when to use it."
        raise SetupError("bad_skill", f"{file}: `description` needs 1 to {MAX_DESCRIPTION} characters.", hint)
    return Skill(name, description, parts[2].strip(), file.parent.resolve())


def _text(file: Path) -> str:
    try:
        if file.stat().st_size > MAX_BYTES:
            raise SetupError("bad_skill", f"{file} is over {MAX_BYTES:,} bytes.", "Move details into references/.")
        return file.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError):
        raise SetupError("bad_skill", f"{file} cannot be read as UTF-8 text.", "Save it as UTF-8.") from None
