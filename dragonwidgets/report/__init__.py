"""How results show themselves: tables, plots, progress and CSV."""
