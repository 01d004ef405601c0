"""A Feishu bot that answers direct messages and mentions, with the role of the person who asked."""

from tieout.interfaces.feishu.connection import serve

__all__ = ["serve"]
