"""A match being played: its changes, its bots' turns, who sits where, and what is kept of it."""
