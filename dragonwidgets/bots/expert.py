"""The Royal Race bot that learnt its game: it plays the move whose position scores highest.

A score is a sum of whole numbers from four tables, which benchmarks/train_expert.py fits. Each is
indexed by progress plus one, so that the yard is 0, and ranks count from the furthest token.

    OWN       [rank, progress]                       each of its own tokens
    TOGETHER  [progress, progress]                   its own tokens, in neighbouring pairs
    RIVAL     [standing, rank, progress]             each rival token; the leader has standing 0
    MEETING   [sides ahead, kind, rival's, its own]  two tokens that may yet meet on the ring
"""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from dragonwidgets.engine.state import Move, State, advance

WEIGHTS_FILE = Path(__file__).with_name("expert.json")

PLACES = 58
FINISHED = PLACES - 1
RING_PLACES = 53  # the yard, and the 52 ring cells
# The kinds of rival token: the only one that is out, the first of several, and the others.
# A token in the yard takes the number that are out, up to two.
KINDS = 3

OWN = 1  # weight 0 is always zero, and stands for a pair that cannot meet
TOGETHER = OWN + 4 * PLACES
RIVAL = TOGETHER + PLACES * PLACES
MEETING = RIVAL + 3 * 4 * PLACES
SIZE = MEETING + 3 * KINDS * RING_PLACES * RING_PLACES


@cache
def weights() -> tuple[int, ...]:
    return tuple(json.loads(WEIGHTS_FILE.read_text(encoding="utf-8")))


def _ranked(tokens: tuple[int, ...]) -> list[int]:
    """Four places, furthest first. With fewer tokens, the rest count as finished."""
    return [FINISHED] * (4 - len(tokens)) + sorted((at + 1 for at in tokens), reverse=True)


def _may_meet(places: list[int]) -> list[tuple[int, int]]:
    """Ranks and places on the ring, and one of the tokens in the yard."""
    return [(r, at) for r, at in enumerate(places) if at < RING_PLACES and (at > 0 or r == 3)]


def score(state: State, seat: int) -> int:
    table, positions, sides = weights(), state.positions, state.rules.sides
    own = _ranked(positions[seat])
    total = sum(table[OWN + rank * PLACES + at] for rank, at in enumerate(own))
    total += sum(table[TOGETHER + own[rank] * PLACES + own[rank + 1]] for rank in range(3))
    exposed = [at for _, at in _may_meet(own)]
    rivals = [(player, _ranked(row)) for player, row in enumerate(positions) if player != seat]
    rivals.sort(key=lambda rival: -sum(rival[1]))
    for standing, (player, places) in enumerate(rivals):
        for rank, at in enumerate(places):
            total += table[RIVAL + (standing * 4 + rank) * PLACES + at]
        finished = places.count(FINISHED)
        out = 4 - finished - places.count(0)
        for rank, at in _may_meet(places):
            kind = min(out, 2) if at == 0 else 0 if out == 1 else 1 if rank == finished else 2
            row = (((sides[player] - sides[seat]) % 4 - 1) * KINDS + kind) * RING_PLACES + at
            for mine in exposed:
                total += table[MEETING + row * RING_PLACES + mine]
    return total


def expert(state: State, moves: Sequence[Move]) -> Move:
    if len(moves) == 1:
        return moves[0]
    if state.rules.tokens > 4:  # its tables know four
        return max(moves, key=lambda move: move.start)
    return max(moves, key=lambda move: score(advance(state, move), state.turn))
