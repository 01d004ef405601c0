"""What the use cases say, in the asker's language."""

from pathlib import Path

from tieout.errors import TieoutError
from tieout.language.messages import Messages
from tieout.language.scripts import Language
from tieout.semantic import MetricRefusal

MESSAGES = Messages(Path(__file__).parent)
say = MESSAGES.say


def say_failed(error: TieoutError, language: Language) -> str:
    """The cause is wholly in that language. The error's own English words stay in the answer's `error`."""
    if isinstance(error, MetricRefusal):
        return say("failed", language, cause=error.explain(language))
    causes = MESSAGES.entry("causes", language)
    cause = causes.get(error.code) or causes["otherwise"].format(code=error.code, error=error)
    return say("failed", language, cause=cause)
