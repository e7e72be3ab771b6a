"""The one way to do slow work: on threads in a notebook, and in processes on the server."""
