"""What schedules and alerts say, in their owner's language."""

from pathlib import Path

from tieout.language.messages import Messages

MESSAGES = Messages(Path(__file__).parent)
say = MESSAGES.say
