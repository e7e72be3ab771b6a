"""Lists where every move leads from many positions. The fast engine does the moving."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dragonwidgets.batch.loop import Columns
from dragonwidgets.chances import lookahead
from dragonwidgets.chances.exact.numbering import Numbering, Parts

# For each set of tokens as the bits of a byte: how many it has, and [rank, set] those tokens.
_BITS = np.unpackbits(np.arange(256, dtype=np.uint8)[None], axis=0, bitorder="little")
_COUNTS = _BITS.sum(axis=0, dtype=np.uint8)
_TOKENS = np.argsort(1 - _BITS, axis=0, kind="stable").astype(np.int8)


class Moves(NamedTuple):
    """Moves in rows: every roll's first, then the second of those that have two, and so on.

    The rolls with the most moves come first, so each row lines up with the start of the first row.
    A roll with no legal move has a pass.
    """

    rolls: Columns  # of the first row, as `face * positions + position`
    lengths: list[int]  # of the rows
    after: Parts
    turn: NDArray[np.int8]  # after each move, as in States


def every_move(numbering: Numbering, seat: int, parts: Parts) -> Moves:
    turn = lookahead.every_roll(numbering.rules, numbering.states(seat, parts), seat)
    sets = np.zeros(len(turn.face), np.uint8)
    for movable in lookahead.moves_or_pass(turn)[::-1]:
        sets += sets + movable
    counts = _COUNTS.take(sets)
    rolls = np.argsort(~counts, kind="stable")
    lengths = [int(np.count_nonzero(counts > rank)) for rank in range(counts.max())]

    def in_rows(by_roll: NDArray[Any]) -> NDArray[Any]:
        first = by_roll.take(rolls, axis=-1)
        return np.concatenate([first[..., :length] for length in lengths], axis=-1)

    sets = sets.take(rolls)
    tokens = np.concatenate([_TOKENS[rank].take(sets[:n]) for rank, n in enumerate(lengths)])
    turn = turn.picked(in_rows)
    rivals = turn.games.positions[1 - seat].copy()
    after = lookahead.played(turn, tokens)
    # Few moves capture, and the others leave the rival's hand as it was.
    theirs = in_rows(np.tile(parts.theirs, len(numbering.rules.rolls)))
    hit = np.flatnonzero((after.positions[1 - seat] != rivals).any(axis=0))
    theirs[hit] = numbering.hand(after.positions[1 - seat].take(hit, axis=1))
    mine = numbering.hand(after.positions[seat])
    hands = (theirs, mine) if seat else (mine, theirs)
    return Moves(rolls, lengths, numbering.parts(after, hands), after.turn)
