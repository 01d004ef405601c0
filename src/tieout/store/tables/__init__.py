"""One module for each group of tables in tieout's own state, with the queries on them."""
