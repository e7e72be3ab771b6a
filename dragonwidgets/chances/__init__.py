"""What a position is worth: chains, odds, and the evaluators that are solved or learnt."""
