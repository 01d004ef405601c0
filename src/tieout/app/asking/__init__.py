"""A question, from the interface that hands it in to the answer that is saved."""
