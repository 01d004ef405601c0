"""What one row is, and so whether the rows can be added up."""
