"""What an exported site runs on Pyodide, in its Web Workers.

Each worker talks to its page by `post` and `hear`, in messages of a kind, a text and some bytes.
"""

from collections.abc import Callable

Post = Callable[[str, str, bytes], None]
