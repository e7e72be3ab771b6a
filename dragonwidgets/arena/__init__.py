"""Bots against bots: simulations, comparisons and tournaments."""
