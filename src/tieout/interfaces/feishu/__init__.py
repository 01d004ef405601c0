"""The Feishu door: a bot that answers direct messages and mentions, as the person who asked."""

from tieout.interfaces.feishu.door import serve

__all__ = ["serve"]
