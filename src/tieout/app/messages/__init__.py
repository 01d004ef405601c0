"""What the use cases say, in the asker's language."""

from pathlib import Path

from tieout.errors import TieoutError
from tieout.language.messages import Messages, capitalized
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


def say_unavailable(refusal: TieoutError, language: Language) -> str:
    """Why a choice is not offered. It is for someone who picks from a list, so it has no identifier and no hint."""
    if isinstance(refusal, MetricRefusal):
        return capitalized(refusal.explain(language))
    reasons = MESSAGES.entry("unavailable", language)
    return str(reasons.get(refusal.code, reasons["otherwise"]))
