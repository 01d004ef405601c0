"""The client for OpenAI-compatible chat endpoints."""

from tieout.agent.model.client import ChatModel, Completion, Message

__all__ = ["ChatModel", "Completion", "Message"]
