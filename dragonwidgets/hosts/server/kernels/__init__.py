"""Kernels that live inside the server's process. Only this folder leans on Voilà's internals, and
on those of ipywidgets' kernel side; tests/app/test_internals.py says when they have changed."""
