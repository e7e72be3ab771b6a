"""What the lessons call: the checks of their exercises, and the reader of a class's rolls."""
