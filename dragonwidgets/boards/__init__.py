"""What all boards share, then one folder a board."""
