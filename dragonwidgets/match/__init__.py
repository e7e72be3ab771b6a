"""One game being played, with its dice and its record."""
