"""What the semantic layer tells people: why a query is refused, and which rows a metric left out."""

from pathlib import Path

from tieout.language.messages import Messages

MESSAGES = Messages(Path(__file__).parent)
