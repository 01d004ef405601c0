"""Rules and role filters as SQL conditions, and the filtered subquery that replaces a table."""
