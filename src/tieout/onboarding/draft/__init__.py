"""Drafting a project file from a database. stages.py lists the steps."""
