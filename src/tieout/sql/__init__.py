"""Name resolution and column lineage, for every layer above."""
