"""Students' files as entrants, each in a process of its own."""
