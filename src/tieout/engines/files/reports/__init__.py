"""Sheets that are laid out for reading: titles, stacked tables, totals, periods across the columns, statements."""
