"""Answers, results, requests and traces, laid out for the terminal."""
