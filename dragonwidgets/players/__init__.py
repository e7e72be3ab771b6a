"""Who plays: seats, the simple bots, and how a user's bot is asked for its move."""
