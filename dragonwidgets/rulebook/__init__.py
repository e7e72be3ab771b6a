"""Games as values: the presets, the house rules, and the files that describe a game or a board."""
