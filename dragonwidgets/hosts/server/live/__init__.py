"""Open boards: their kernels, visits and rooms."""
