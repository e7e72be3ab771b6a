"""Win chances that a small network learns by playing itself."""
