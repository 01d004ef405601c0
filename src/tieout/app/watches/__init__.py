"""Schedules and alerts: questions and boards that run by themselves, and the delivery of their answers."""
