"""A school class on the served app: its pupils and tables, and the dice that they pool."""
