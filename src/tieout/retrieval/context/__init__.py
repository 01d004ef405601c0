"""Describing tables and definitions to a model, for one role, within a budget. Start at `layout`."""
