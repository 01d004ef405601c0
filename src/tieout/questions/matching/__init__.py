"""Matches words that are not the project's own with its names and values."""
