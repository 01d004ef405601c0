"""A user's saved preferences."""

from fastapi import APIRouter
from pydantic import Field

from tieout.agent.task import DisplayPreferences
from tieout.app.asking.preferences import MAX_NOTE_CHARACTERS, Preference
from tieout.interfaces.http.dependencies import SignedIn, ThisService
from tieout.language.scripts import Language

router = APIRouter(prefix="/preferences", tags=["preferences"])


class NewPreferences(DisplayPreferences, frozen=True):
    note: str | None = Field(None, max_length=MAX_NOTE_CHARACTERS, description="Your own words, for the model.")


@router.get("")
def list_preferences(service: ThisService, caller: SignedIn, language: Language = "en") -> list[dict[str, str]]:
    """Each has an `id`, a `value`, and a `text` in that language."""
    return [_with_text(preference, language) for preference in service.preferences.of(caller)]


@router.post("")
def keep_preferences(
    given: NewPreferences, service: ThisService, caller: SignedIn, language: Language = "en"
) -> list[dict[str, str]]:
    """Set some, and list all."""
    service.preferences.keep(caller, given.model_dump(exclude={"note"}), given.note)
    return list_preferences(service, caller, language)


@router.delete("/{preference_id}", status_code=204)
def forget_preference(preference_id: str, service: ThisService, caller: SignedIn) -> None:
    """Delete one."""
    service.preferences.forget(caller, preference_id)


def _with_text(preference: Preference, language: Language) -> dict[str, str]:
    return {**preference.model_dump(), "text": preference.text(language)}
