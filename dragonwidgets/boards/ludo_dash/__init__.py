"""Ludo Dash 3D: one quick lap of a floating blue board."""
