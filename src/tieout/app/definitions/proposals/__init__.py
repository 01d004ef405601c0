"""The one way that a running project's definitions change: proposed, checked, previewed, approved and written."""
