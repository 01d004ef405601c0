"""The ways in: each translates a request and its reply, and says who is asking."""
