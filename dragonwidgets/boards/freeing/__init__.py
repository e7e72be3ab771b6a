"""Frees the boards that are neither shown nor held. ipywidgets alone keeps them for ever."""
