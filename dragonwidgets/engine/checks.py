"""Checks the parts of a position that somebody else has put together."""

from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any

from dragonwidgets.engine.errors import OptionError, quote, whole_number
from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.rules import BaseRules
from dragonwidgets.words import _, _c

Positions = tuple[tuple[int, ...], ...]

_INTS = {int}
_EACH_TOKEN = _c("a list with …", "a progress for each token")
_EACH_ROW = _c("a list with …", "a list for each seat")
_EACH_COUNT = _c("a list with …", "a count for each seat")


def _entries(name: str, given: object, count: int, each: str) -> tuple[Any, ...]:
    if type(given) is tuple and len(given) == count:
        return given
    if isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping | Set):
        entries = tuple(islice(given, count + 1))
        if len(entries) == count:
            return entries
    raise OptionError(
        _(
            "{name} must be a list of {count}, with {each}, not {given}.",
            name=name,
            count=count,
            each=each,
            given=quote(given),
        )
    )


def _row(rules: BaseRules, player: int, given: object) -> tuple[int, ...]:
    name, last = f"positions[{player}]", rules.last
    row = _entries(name, given, rules.tokens, _EACH_TOKEN)
    # A search checks thousands of sound rows, so those are let through first.
    if set(map(type, row)) == _INTS and min(row) >= YARD and max(row) <= last:
        return row
    return tuple(whole_number(f"{name}[{token}]", at, YARD, last) for token, at in enumerate(row))


def check_positions(rules: BaseRules, given: object) -> Positions:
    rows = _entries("positions", given, rules.players, _EACH_ROW)
    positions = tuple([_row(rules, player, row) for player, row in enumerate(rows)])
    if not rules.stacking:
        paths = rules.spec.paths
        standing = zip(rules.sides, positions, strict=True)
        points = [paths[side][at] for side, row in standing for at in row if YARD < at < rules.goal]
        if len(set(points)) < len(points):
            shared = max(points, key=points.count)
            raise OptionError(
                _(
                    "Two tokens stand on {shared}, but in this game none share a cell.",
                    shared=shared,
                )
            )
    for player, row in enumerate(positions if rules.goal_cells else ()):
        if doubled := [at for at in row if at >= rules.goal and row.count(at) > 1]:
            raise OptionError(
                _(
                    "positions[{player}] has two tokens at {place}, but a goal cell holds one.",
                    player=player,
                    place=doubled[0],
                )
            )
    return positions


def check_misses(rules: BaseRules, given: object, turn: int) -> tuple[int, ...]:
    """A count for each seat, or nothing in a game where no turn is ever missed."""
    most = rules.most_missed
    if type(given) in (tuple, list) and not given:
        return (0,) * rules.players if most else ()
    counts = enumerate(_entries("misses", given, rules.players, _EACH_COUNT))
    misses = tuple(whole_number(f"misses[{seat}]", turns, 0, most) for seat, turns in counts)
    if misses[turn]:
        raise OptionError(
            _("It cannot be the turn of seat {turn}, which has turns to miss.", turn=turn)
        )
    return misses if most else ()


def check_roll(name: str, given: object, rolls: tuple[int, ...]) -> int:
    roll = whole_number(name, given, rolls[0], rolls[-1])
    if roll not in rolls:
        raise OptionError(
            _(
                "{name} must be one of the rolls {rolls}, not {roll}.",
                name=name,
                rolls=quote(list(rolls)),
                roll=roll,
            )
        )
    return roll


def check_winner(rules: BaseRules, positions: Positions, given: object) -> int | None:
    """The winner, who need be named only if several players have finished."""
    goal = rules.goal
    finished = [player for player, row in enumerate(positions) if min(row) >= goal]
    if len(finished) > 1 and rules.stop_at_win:
        raise OptionError(
            _(
                "The seats {finished} have all finished, but the first ends this game.",
                finished=finished,
            )
        )
    if given is None:
        if len(finished) > 1:
            raise OptionError(
                _(
                    "The seats {finished} have all finished: name the first as winner.",
                    finished=finished,
                )
            )
        return finished[0] if finished else None
    winner = whole_number("winner", given, 0, rules.players - 1)
    if winner not in finished:
        raise OptionError(
            _(
                "Seat {winner} cannot be the winner: not all its tokens have reached {goal}.",
                winner=winner,
                goal=goal,
            )
        )
    return winner
