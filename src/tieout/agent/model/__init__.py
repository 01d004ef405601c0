"""The client for OpenAI-compatible chat endpoints."""

from tieout.agent.model.client import ChatMessage, ChatModel, Completion

__all__ = ["ChatMessage", "ChatModel", "Completion"]
