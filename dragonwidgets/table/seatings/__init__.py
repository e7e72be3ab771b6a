"""Who may do what at a table: on one device, in a room, or in a class."""
