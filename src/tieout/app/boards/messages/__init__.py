"""What boards say, in their viewer's language."""

from pathlib import Path

from tieout.language.messages import Messages

MESSAGES = Messages(Path(__file__).parent)
say = MESSAGES.say
