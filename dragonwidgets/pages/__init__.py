"""The pages around a board, as functions that the server and an exported site both call."""
