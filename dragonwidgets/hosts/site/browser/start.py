"""Where a worker begins. Only a board's page has the widgets."""

import gc
from collections.abc import Callable
from contextlib import ExitStack

from dragonwidgets.hosts.site.browser import Post, no_ipython

_for_good = ExitStack()


def start(role: str, post: Post, language: str) -> Callable[[str, str, bytes], None]:
    """Returns what is to hear the page's messages."""
    gc.disable()  # what is imported stays, so looking through it would only take time
    try:
        if role == "helper":
            from dragonwidgets.hosts.site.browser.helpers import Helper

            return Helper(post).hear
        if role == "forms":
            from dragonwidgets.hosts.site.browser.forms import FormWorker

            return FormWorker(post, language).hear
        no_ipython.stand_in()
        from dragonwidgets.hosts.site.browser.page import BoardWorker
        from dragonwidgets.hosts.virtual.comms import widgets_in_kernels

        _for_good.enter_context(widgets_in_kernels())
        return BoardWorker(post, language).hear
    finally:
        gc.freeze()
        gc.enable()
