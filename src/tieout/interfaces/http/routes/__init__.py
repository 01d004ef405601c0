"""The routes. Each translates a request into a use case."""
