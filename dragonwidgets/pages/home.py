"""Where a host keeps its pages, and how others reach them."""

from typing import NamedTuple
from urllib.parse import urlencode

MAX_QUERY_LENGTH = 16_000
MAX_FILE_BYTES = 1_000_000  # of a record or a game file that a page takes


class Home(NamedTuple):
    gallery: str
    board: str
    table: str
    maker: str
    assets: str
    shared: str = ""  # the gallery's whole address, if links may be handed out
    token: str = ""  # that such a link must carry
    is_local: bool = False  # no other device can reach it
    has_rooms: bool = False  # and classes
    origin: str = ""  # if it is known, for the picture that a chat app shows
    head: str = ""  # markup that the host adds to each page

    def link(self, query: str) -> str:
        """Makes an address that works for somebody who has not been here yet."""
        return link_to(self.shared, query, self.token)


def link_to(page: str, query: str, token: str) -> str:
    query = "&".join(filter(None, [query, token and urlencode({"token": token})]))
    return f"{page}?{query}" if query else page
