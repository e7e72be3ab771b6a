"""What passes between a lockstep match and a bot: many positions, and a token for each."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dragonwidgets.engine.state import Rules, State, new

FAULT = -1  # in place of a token

# Positions, turn, die, sixes, and a seed for a bot's random numbers. Plain ones are quick to send.
Question = tuple[Sequence[Sequence[int]], int, int, int, int]


class Answers(NamedTuple):
    tokens: list[int]
    fault: str | None = None  # the first
    doubt: str | None = None  # of an answer that was played, but may have meant another move


def states_of(rules: Rules, questions: Sequence[Question]) -> Iterator[State]:
    for positions, turn, die, sixes, _ in questions:
        yield new(State, (rules, tuple(map(tuple, positions)), turn, die, None, sixes, 1))
