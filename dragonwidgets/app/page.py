"""What a visitor's kernel runs."""

import os
from urllib.parse import parse_qs

from dragonwidgets.boards.board import Board
from dragonwidgets.boards.catalogue import BOARDS, show
from dragonwidgets.play.match import Match


def open_board() -> Board:
    name = parse_qs(os.environ["QUERY_STRING"])["game"][-1]
    return show(Match(BOARDS[name].games[0]))
