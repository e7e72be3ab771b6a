"""Values positions, by solving a game or by learning it, and explains moves with those values."""
