"""A user's standing preferences. They change how an answer is shown, or are passed to the planner as notes."""

import hashlib
from collections.abc import Mapping

from pydantic import BaseModel

from tieout.agent.task import DisplayPreferences
from tieout.app.messages import say
from tieout.errors import Refusal
from tieout.language.scripts import Language
from tieout.project import Caller
from tieout.store import Store
from tieout.tools import validated

MAX_NOTES = 20
MAX_NOTE_CHARACTERS = 300


class Preference(BaseModel, frozen=True):
    id: str
    """The name of a setting, or `note_…` for the user's own words."""
    value: str

    def text(self, language: Language) -> str:
        if self.id not in DisplayPreferences.model_fields:
            return self.value
        key = "decimals" if self.id == "decimals" else f"{self.id}.{self.value}"
        return say(f"preference.{key}", language, count=self.value)


class Preferences:
    def __init__(self, store: Store) -> None:
        self._kept = store.preferences

    def of(self, caller: Caller) -> list[Preference]:
        return [Preference.model_validate_json(content) for content in self._kept.of(caller.user)]

    def in_force(self, caller: Caller, once: Mapping[str, str]) -> tuple[DisplayPreferences, tuple[str, ...]]:
        """The settings, overridden by those given for one thread, and the notes."""
        kept = {preference.id: preference.value for preference in self.of(caller)}
        settings = {name: kept.pop(name) for name in DisplayPreferences.model_fields if name in kept}
        return validated(DisplayPreferences, settings | dict(once)), tuple(kept.values())

    def keep(self, caller: Caller, settings: Mapping[str, object], note: str | None = None) -> list[Preference]:
        chosen = validated(DisplayPreferences, settings).model_dump(exclude_none=True)
        added = [Preference(id=name, value=str(value)) for name, value in chosen.items()]
        if note := " ".join((note or "").split()):
            self._check_room(caller, note)
            added.append(Preference(id=f"note_{hashlib.sha256(note.encode()).hexdigest()[:8]}", value=note))
        for preference in added:
            self._kept.put(caller.user, preference.id, preference.model_dump_json())
        return added

    def forget(self, caller: Caller, preference_id: str) -> None:
        if not self._kept.remove(caller.user, preference_id):
            raise Refusal("not_found", "You have no such preference.", "List them with `tieout preferences`.")

    def forget_all(self, caller: Caller) -> list[Preference]:
        return [preference for preference in self.of(caller) if self._kept.remove(caller.user, preference.id)]

    def _check_room(self, caller: Caller, note: str) -> None:
        if len(note) > MAX_NOTE_CHARACTERS:
            message = f"A preference may have {MAX_NOTE_CHARACTERS} characters."
            raise Refusal("bad_preference", message, "Shorten it, or put a definition in tieout.yaml.")
        if len(self.in_force(caller, {})[1]) >= MAX_NOTES:
            raise Refusal("bad_preference", f"You have {MAX_NOTES} preferences already.", "Delete one first.")
