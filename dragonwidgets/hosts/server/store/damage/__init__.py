"""What is done about a damaged file: finding the damage, saving the rest, and keeping a copy."""
