"""What the server and an exported site both show around a board."""
