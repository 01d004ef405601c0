"""What is said when a question gives no query, or more than one."""
