"""Dragon Wheel: Ludo Wheel and Snakes & Ladders on one wooden board."""
