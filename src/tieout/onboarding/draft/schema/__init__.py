"""The stages that describe tables: their masks, keys, joins, times and words."""
