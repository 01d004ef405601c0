"""What the service says in its own words, in the asker's language."""

from pathlib import Path

from tieout.errors import TieoutError
from tieout.project import Language
from tieout.report.phrases import Phrasebook

_PHRASES = Phrasebook(Path(__file__).parent / "phrases")
say = _PHRASES.say


def say_failed(error: TieoutError, language: Language) -> str:
    return say("failed", language, cause=_PHRASES.entry("causes", language).get(error.code, ""), details=str(error))
