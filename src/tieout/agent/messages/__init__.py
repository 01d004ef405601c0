"""What the agent adds to a report in its own words."""

from pathlib import Path

from tieout.language.messages import Messages

say = Messages(Path(__file__).parent).say
