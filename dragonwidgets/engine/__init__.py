"""The rules of the four games, as pure functions over immutable state."""
