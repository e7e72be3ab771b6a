"""A link to hand out, with its QR code and a button that copies it."""

import segno

from dragonwidgets.markup import Markup, join, tag
from dragonwidgets.pages.copying import link_to_copy
from dragonwidgets.pages.home import Home
from dragonwidgets.words import _

_MOST_IN_A_QR_CODE = 1_000  # characters; a phone cannot read a denser one off a screen


def qr_code(link: str) -> Markup:
    # Any mask is valid, and choosing the best takes ten times as long.
    picture = segno.make(link, error="l", mask=2)
    uri = picture.svg_data_uri(border=3, light="#fff", omitsize=True)
    return tag("img", src=uri, alt=_("The invitation as a QR code"))


def invitation(home: Home, query: str) -> Markup:
    link, code, advice = home.link(query), None, _("Send this link to your friends.")
    if len(link) <= _MOST_IN_A_QR_CODE:
        code, advice = qr_code(link), _("Friends scan this code, or open the link.")
    if home.is_local:
        advice = _(
            "This link works only on this computer. For others, serve with {option}.",
            option=tag("bdi", "--host 0.0.0.0"),
        )
    return join(
        code,
        tag("p.dw-local" if home.is_local else "p", advice),
        link_to_copy(link, _("Invitation link")),
    )
