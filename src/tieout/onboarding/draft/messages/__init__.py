"""The wording of the questions and rules that a draft writes."""

from pathlib import Path
from typing import get_args

from tieout.language.messages import Messages
from tieout.language.scripts import Language

Wording = dict[Language, str]

_MESSAGES = Messages(Path(__file__).parent)


def wording(key: str, /, **values: Wording | str) -> Wording:
    """In every language. A value may itself differ by language."""

    def say(language: Language) -> str:
        own = {name: value if isinstance(value, str) else value[language] for name, value in values.items()}
        return _MESSAGES.say(key, language, **own)

    return {language: say(language) for language in sorted(get_args(Language))}
