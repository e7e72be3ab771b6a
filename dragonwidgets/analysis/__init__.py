"""Exact odds, simulation and tournaments. All of it derives from the engine's `Rules`."""
