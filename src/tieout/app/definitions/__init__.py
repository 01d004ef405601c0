"""The project's definitions: checking, browsing and confirming them."""
