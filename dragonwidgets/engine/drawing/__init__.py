"""Boards as SVG: in notebooks, on paper, and as the print on a board in the browser."""
