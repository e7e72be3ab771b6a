"""The places where a table runs. No other code knows which it is in."""
