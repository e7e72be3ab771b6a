"""The opt-in strips below a board."""
