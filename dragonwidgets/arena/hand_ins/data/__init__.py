"""Notices data that a hand-in brings, means to read, and never reads."""
