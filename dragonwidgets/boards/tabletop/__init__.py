"""The Tabletop: a board for any game."""
