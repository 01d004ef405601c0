"""What a report says in its own words."""

from collections.abc import Sequence
from pathlib import Path

from tieout.language.messages import Messages
from tieout.language.scripts import Language

MESSAGES = Messages(Path(__file__).parent)
say = MESSAGES.say


def listed(items: Sequence[str], language: Language, last: str = "and") -> str:
    """`a, b and c`. `last` is the key of the message that joins the last item on."""
    if len(items) < 2:
        return "".join(items)
    return say(last, language, first=say("comma", language).join(items[:-1]), second=items[-1])
