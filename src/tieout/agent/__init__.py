"""Answering with a model. Start at `workflow`. Only `graph` imports LangGraph, which takes a second."""
