"""The starter metrics, and the words that people call them by."""
