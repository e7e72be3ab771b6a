"""A match in progress: its dice, its seats and its history."""
