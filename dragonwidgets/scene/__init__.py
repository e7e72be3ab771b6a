"""Shapes, the stage and the bridge to the browser. Knows no particular game."""
