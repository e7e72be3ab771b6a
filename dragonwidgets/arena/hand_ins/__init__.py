"""Students' files as players."""
