"""Runs in a notebook's kernel: changes its board when a file says so, and writes down the truth."""

import asyncio
import json
from pathlib import Path
from random import Random

import dragonwidgets as dw
from tests.kernel import find, find_all, send


def other_table(match, random):
    """A record for the same board, whose rules need other meshes."""
    seats = ["human"] * (2 + match.rules.players % 2)
    return dw.Match(match.game, seats=seats, seed=random.randrange(99)).to_json().encode()


def meddle_with(board, folder):
    done, heat = 0, None

    def obey(order, seed):
        nonlocal heat
        match, random = board.match, Random(seed)
        if order == "heat":
            heat = {random.randint(1, 12): 5, 14: 1}
            board.heatmap(heat)
        elif order == "mode" and (modes := find_all(board, "dw-mode")):
            modes[match.rules.game == "ludo-wheel"].click()
        elif order == "upload":
            send(board, files=[other_table(match, random)], action="upload")
        elif match.seats[match.state.turn].is_human and not match.state.over:
            if match.state.die is None:
                match.roll()
            match.move(next(iter(match.legal_moves()), None))

    def look():
        nonlocal done
        orders = sorted(Path(folder).glob("*.order"))
        for order in orders[done:]:
            obey(*json.loads(order.read_text()))
        done = len(orders)
        heated = heat and "dw-hidden" not in find(board, "dw-heatmap")._dom_classes
        truth = {"done": done, "record": board.match.to_json(), "heat": heated and [*heat.items()]}
        Path(folder, "truth.draft").write_text(json.dumps(truth))
        Path(folder, "truth.draft").replace(Path(folder, "truth.json"))
        asyncio.get_running_loop().call_later(0.05, look)

    look()
    return board
