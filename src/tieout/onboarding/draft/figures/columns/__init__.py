"""What a column holds, going by its name and its first rows."""
