"""A match's table, which owns its time: bots' turns, passes, and the expert's preparation."""
