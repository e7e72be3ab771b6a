"""A notebook's kernel, with threads or without; or a script."""
