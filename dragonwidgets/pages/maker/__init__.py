"""The page that makes a board."""
