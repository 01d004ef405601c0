"""What the bot says in its own words."""

from pathlib import Path

from tieout.language.messages import Messages

MESSAGES = Messages(Path(__file__).parent)
say = MESSAGES.say
