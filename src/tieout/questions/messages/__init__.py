"""What the reader says."""

from pathlib import Path

from tieout.language.messages import Messages

MESSAGES = Messages(Path(__file__).parent)
say = MESSAGES.say
