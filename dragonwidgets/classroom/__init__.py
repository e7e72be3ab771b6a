"""Marks bots and exercises: tournaments, comparisons and checks."""
