"""Where the application's code is."""

from pathlib import Path
from typing import Any, Self

from pydantic import Field, SecretStr, model_validator

from tieout.project.specs import Names, PrivateUrl, Spec, Text


class CodeSpec(Spec):
    path: Text | None = Field(None, description="A folder, relative to the project's.")
    sourcebot: PrivateUrl | None = Field(None, description="A Sourcebot server's URL, in place of `path`.")
    repo: Text | None = Field(None, description="The repository's name there: `github.com/acme/shop`.")
    api_key: SecretStr | None = Field(None, description="Its API key, unless it allows anonymous access.")
    exclude: Names = Field((), description="More files or folders to leave out, as patterns: `config/*`, `*.snap`.")

    @classmethod
    def longhand(cls, written: Any) -> Any:
        return {"path": written} if isinstance(written, str) else written

    def folder(self, home: Path) -> Path | None:
        return (home / Path(self.path).expanduser()).resolve() if self.path else None

    @model_validator(mode="after")
    def _one_place(self) -> Self:
        if bool(self.path) == bool(self.sourcebot) or bool(self.sourcebot) != bool(self.repo):
            raise ValueError("Give either `path`, or `sourcebot` with `repo`.")
        return self
