"""The command line and the served app."""
