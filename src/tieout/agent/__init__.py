"""Answering with a model. Start at `workflow`; only `graph` and `nodes` import LangGraph, which takes a second."""
