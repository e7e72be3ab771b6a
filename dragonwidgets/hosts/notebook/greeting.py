"""All that leans on IPython's kernel, whose parts differ by release and are missing elsewhere.

`with output:` captures only what answers a message that the page is still listening to, and a
timer answers none. So scene/js/connection.js keeps listening to its latest "catch-up", and work
that comes later is done as an answer to that.
"""

import os
import sys
from collections.abc import Callable
from contextvars import Context
from typing import Any, NamedTuple

_greeting: object = None


class Request(NamedTuple):
    """The run of a cell, or a widget's message."""

    id: str
    cell: str | None
    is_a_callback: bool


def shell() -> Any:
    """Gives the notebook's shell, or None. Where there is one, IPython has been imported."""
    module = sys.modules.get("IPython")
    return module and module.get_ipython()


def current_request() -> Request | None:
    """Says what the kernel is answering. None outside a notebook's kernel."""
    message = getattr(shell(), "parent_header", None) or getattr(
        getattr(shell(), "kernel", None), "_parent_header", None
    )
    if not isinstance(message, dict) or "msg_id" not in (header := message.get("header", {})):
        return None
    cell = message.get("metadata", {}).get("cellId")
    return Request(header["msg_id"], cell, header.get("msg_type") != "execute_request")


def note_greeting() -> None:
    """Remembers the message that is being handled, as the one that later work answers."""
    global _greeting
    _greeting = getattr(shell(), "parent_header", None)


def page_is_on_its_way() -> bool:
    """Tells whether Voilà is running the notebook, before it has a page to show play on."""
    under_voila = os.environ.get("SERVER_SOFTWARE", "").startswith("voila")
    return under_voila and _greeting is None and shell() is not None


def answering(work: Callable[[], object]) -> None:
    """Does a timer's work as an answer to the page's greeting."""
    if not (_greeting and hasattr(shell(), "get_parent") and hasattr(shell(), "set_parent")):
        work()
        return
    current = Context().run(shell().get_parent)  # not the one that this timer was set under
    shell().set_parent(_greeting)
    try:
        work()
    finally:
        shell().set_parent(current)
