"""Many games: the rules written to be fast, and the one runner that plays with either engine."""
