"""The messages that the agent adds to a report, in English and Chinese."""

from pathlib import Path

from tieout.language.messages import Messages

say = Messages(Path(__file__).parent).say
