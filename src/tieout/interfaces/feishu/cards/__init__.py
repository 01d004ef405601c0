"""The contents of cards: reports, approval requests and choices, built from common blocks."""
