"""Lets what a timer prints or plots reach a notebook's page.

`with output:` captures only what answers a message that the page is still listening to, and a
timer answers none. So scene/js/connection.js keeps listening to its latest "catch-up", and work
that comes later is done as an answer to that.
"""

import os
import sys
from collections.abc import Callable
from contextvars import Context
from typing import Any

_greeting: object = None


def get_ipython() -> Any:
    """The notebook's shell, or None. Where there is one, IPython has been imported already."""
    module = sys.modules.get("IPython")
    return module and module.get_ipython()


def note_greeting() -> None:
    """Call it while that message is being handled."""
    global _greeting
    shell = get_ipython()
    _greeting = getattr(shell, "parent_header", None)


def is_on_its_way() -> bool:
    """Voilà runs a notebook before it has a page, which would miss whatever was played by then."""
    under_voila = os.environ.get("SERVER_SOFTWARE", "").startswith("voila")
    return under_voila and _greeting is None and get_ipython() is not None


def answering(work: Callable[[], object]) -> None:
    if not _greeting:
        work()
        return
    shell = get_ipython()
    current = Context().run(shell.get_parent)  # not the one that this timer was set under
    shell.set_parent(_greeting)
    try:
        work()
    finally:
        shell.set_parent(current)
