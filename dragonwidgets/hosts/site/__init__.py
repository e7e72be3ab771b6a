"""`dragonwidgets export`: the games as plain files, with Python in the visitor's browser."""
