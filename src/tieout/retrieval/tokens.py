"""Counting tokens without a tokenizer, since none is common to all models."""

BYTES_PER_TOKEN = 3
"""One token for a Chinese character, or for three Latin ones."""


def estimate_tokens(text: str) -> int:
    return len(text.encode()) // BYTES_PER_TOKEN
