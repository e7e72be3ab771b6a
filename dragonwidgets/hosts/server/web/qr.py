"""A link as a QR code."""

from functools import partial

import segno

from dragonwidgets.markup import Markup, tag
from dragonwidgets.work.jobs import Job

MOST_IN_A_QR_CODE = 1_000  # characters; a phone cannot read a denser one off a screen


def _draw(link: str) -> Markup:
    # Any mask is valid, and choosing the best takes ten times as long.
    picture = segno.make(link, error="l", mask=2)
    uri = picture.svg_data_uri(border=3, light="#fff", omitsize=True)
    return tag("img", src=uri, alt="The invitation as a QR code")


def qr_code(link: str) -> Job[Markup]:
    return Job(partial(_draw, link), key=("QR code", link))
