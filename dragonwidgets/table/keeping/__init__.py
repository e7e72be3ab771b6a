"""What is kept of a match: its log of changes, and what a storage is handed."""
