"""What the service says in its own words, in the asker's language."""

from pathlib import Path

from tieout.errors import TieoutError
from tieout.language.messages import Messages
from tieout.language.scripts import Language

MESSAGES = Messages(Path(__file__).parent)
say = MESSAGES.say


def say_failed(error: TieoutError, language: Language) -> str:
    return say("failed", language, cause=MESSAGES.entry("causes", language).get(error.code, ""), details=str(error))
