"""A link with a button that copies it. static/copy.js acts on that."""

from dragonwidgets.markup import Markup, join, tag
from dragonwidgets.words import _


def link_to_copy(link: str, label: str) -> Markup:
    return join(
        tag("input.dw-link", value=link, readonly="", dir="ltr", aria_label=label),
        tag(
            "button.dw-button.dw-tool.dw-copy", _("Copy link"), type="button", data_done=_("Copied")
        ),
    )
