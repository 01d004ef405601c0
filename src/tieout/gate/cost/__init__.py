"""Estimates of how much work a query is, for the pass `check_cost`."""
