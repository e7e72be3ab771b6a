"""Royal Race: flat, pastel Ludo against three computer players."""
