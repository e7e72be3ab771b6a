"""Reads the jumps of a board file, by the grammar in docs/api.md."""
