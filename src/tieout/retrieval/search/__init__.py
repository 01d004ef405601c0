"""Finding the tables that a question needs. Start at `ranking`."""
