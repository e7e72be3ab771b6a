"""`dw.mark`: every bot against one panel, with the luck taken out."""
