"""The dragonwidgets command, with a file for each of its commands."""
