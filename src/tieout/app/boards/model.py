"""A board, wherever it is kept, and the changes that can be made to one."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, Field, StringConstraints

from tieout.errors import Refusal
from tieout.language.scripts import Language
from tieout.project import Caller
from tieout.project.boards import MAX_TILES, Controls, TileSpec
from tieout.project.open_questions import Wording, in_language
from tieout.project.specs import Spec

MAX_TITLE = 100
Title = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TITLE)]


class Definition(Spec):
    title: Wording
    roles: tuple[str, ...] = ()
    """Those that it is shared with. With none, everyone who may ask."""
    controls: Controls = Field(default_factory=Controls)
    """What it opens with, and what a schedule sends."""
    tiles: dict[str, TileSpec] = Field({})
    """By id, in their order."""


class BoardSummary(BaseModel, frozen=True, defer_build=True):
    id: str
    title: str
    owner: str | None = Field(description="None for a board in the project's files.")
    shared: bool
    roles: tuple[str, ...] = Field(description="Those that it is shared with. With none, everyone who may ask.")
    tile_count: int
    may_edit: bool


@dataclass(frozen=True)
class Board:
    id: str
    definition: Definition
    owner: str | None = None
    """None for a board in the project's files."""
    shared: bool = True

    def may_open(self, caller: Caller) -> bool:
        roles = self.definition.roles
        is_for_them = not roles or caller.role in roles or "admin" in caller.can
        return caller.user == self.owner or (self.shared and is_for_them)

    def may_edit(self, caller: Caller) -> bool:
        """An admin may edit a shared board, since its owner may have left."""
        return self.owner is not None and (caller.user == self.owner or (self.shared and "admin" in caller.can))

    def title(self, language: Language) -> str:
        return in_language(self.definition.title, language)

    def tile(self, tile_id: str) -> TileSpec:
        if tile_id not in self.definition.tiles:
            raise Refusal("not_found", "The board has no such tile.", "It may have been removed. Open the board again.")
        return self.definition.tiles[tile_id]

    def summary(self, caller: Caller, language: Language) -> BoardSummary:
        return BoardSummary(
            id=self.id,
            title=self.title(language),
            owner=self.owner,
            shared=self.shared,
            roles=self.definition.roles,
            tile_count=len(self.definition.tiles),
            may_edit=self.may_edit(caller),
        )


class BoardChange(BaseModel, frozen=True, extra="forbid", defer_build=True):
    """What is left out stays as it is."""

    title: Title | None = None
    shared: bool | None = None
    roles: tuple[Title, ...] | None = Field(None, max_length=100, description="With none, it is shared with everyone.")
    controls: Controls | None = Field(None, description="The period and filters that it opens with.")
    order: tuple[str, ...] | None = Field(None, max_length=MAX_TILES, description="Tile ids. Any others follow.")


class TileChange(BaseModel, frozen=True, extra="forbid", defer_build=True):
    """What is left out stays as it is."""

    title: Title | None = Field(None, description="With null, it is named by its metrics and groups.")
    period: Title | None = Field(None, description="In words. With null, the one that it was pinned with.")
    show: Literal["chart", "table"] = "chart"
    chart: str | None = Field(None, max_length=20)
    wide: bool = False
