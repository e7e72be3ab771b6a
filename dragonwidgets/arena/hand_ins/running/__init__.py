"""Runs a hand-in in a confined process, on a private copy of its files."""
