"""Boards: grids of pinned queries, which run with no model and as whoever opens them."""
