"""Checks a Snakes & Ladders board of the user's own."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from os import PathLike

from dragonwidgets.engine.errors import OptionError, quote, whole_number
from dragonwidgets.engine.games import LADDERS, SNAKES, SNAKES_AND_LADDERS, Game
from dragonwidgets.engine.rules import FACES, HOME, Rules
from dragonwidgets.play.jumps_file import read_rows

_LAST_SQUARE = 100


def _entries(value: object) -> Iterator[tuple[str, object, object]]:
    """Each jump, after the words that say where it was written."""
    if isinstance(value, str | PathLike):
        yield from read_rows(value)
        return
    pairs = value.items() if isinstance(value, Mapping) else value
    usage = "jumps must be True, a mapping such as {3: 25, 17: 5}, or the path of a CSV file"
    if not isinstance(pairs, Iterable):
        raise OptionError(f"{usage}, not {quote(value)}.")
    for pair in islice(pairs, _LAST_SQUARE + 1):
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise OptionError(f"{usage}, not {quote(value)}.")
        yield f"The jump {quote(pair[0])}: {quote(pair[1])}", pair[0], pair[1]


def _square(where: str, value: object) -> int:
    whole = int(value) if isinstance(value, float) and value.is_integer() else value
    return whole_number(f"{where}: a square", whole, 1, _LAST_SQUARE)


def read_jumps(value: object, game: Game) -> tuple[tuple[int, int], ...]:
    if value is None or value is False:
        return ()
    entries = _entries(LADDERS | SNAKES if value is True else value)
    jumps: dict[int, int] = {}
    places: dict[int, str] = {}
    for where, first, second in entries:
        if game is not SNAKES_AND_LADDERS:
            raise OptionError(
                f"jumps needs numbered squares, and {game.title} has none. Play "
                '"snakes-and-ladders", which is DragonWheel(mode="snakes").'
            )
        start, end = _square(where, first), _square(where, second)
        if start == _LAST_SQUARE:
            raise OptionError(f"{where}: square 100 is the finish, so no jump can start there.")
        if start in jumps:
            raise OptionError(f"{where}: square {start} already jumps to {jumps[start]}.")
        jumps[start], places[start] = end, where
    for start in jumps:
        chain = [start]
        while chain[-1] in jumps and len(chain) <= len(jumps):
            chain.append(jumps[chain[-1]])
            if chain[-1] == start:
                squares = " → ".join(map(str, chain))
                raise OptionError(f"{places[start]}: the squares {squares} make a cycle.")
    return tuple(sorted(jumps.items()))


def refuse_traps(rules: Rules) -> None:
    """Every square that a pawn can reach must have a way on to the finish."""

    def onward(progress: int) -> set[int]:
        return {end for die in FACES if (end := rules._ends[die][progress]) is not None}

    reached, frontier = {HOME}, [HOME]
    while frontier:
        found = onward(frontier.pop()) - reached
        reached |= found
        frontier += found
    can_finish = {rules.last}
    while found := {at for at in reached - can_finish if onward(at) & can_finish}:
        can_finish |= found
    if trapped := reached - can_finish:
        raise OptionError(
            f"On this board a pawn on square {max(trapped) + 1} is trapped for ever: "
            "no rolls lead from there to square 100."
        )
