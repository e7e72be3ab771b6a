"""The one way to do slow work: on threads, in processes, or in a browser's workers."""
