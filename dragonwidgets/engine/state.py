"""A position, and the moves that it allows."""

from typing import NamedTuple

from dragonwidgets.engine.errors import IllegalActionError, quote
from dragonwidgets.engine.rules import FACES, HOME, Rules

# Makes a named tuple in half the time that its class takes, for the paths of every roll.
new = tuple.__new__


class Move(NamedTuple):
    """One way to play the roll. `captures` lists the (player, token) pairs that it sends home."""

    token: int
    start: int
    end: int
    captures: tuple[tuple[int, int], ...] = ()


class State(NamedTuple):
    """An immutable position. `positions[player][token]` is a token's progress; -1 is home."""

    rules: Rules
    positions: tuple[tuple[int, ...], ...]
    turn: int = 0
    die: int | None = None
    winner: int | None = None
    sixes: int = 0  # sixes that the player to act has played in a row
    round: int = 1

    @property
    def over(self) -> bool:
        """True when no further action is accepted."""
        return self.winner is not None and self.rules.stop_at_win

    def cell(self, player: int, token: int) -> int | None:
        """The shared cell that a token stands on; None at home and past the shared route."""
        return self.rules.cell(player, self.positions[player][token])

    def threats(self, player: int, token: int) -> tuple[tuple[int, int], ...]:
        """Each rival (player, token) that could capture this token with one roll."""
        found = {
            (rival, move.token)
            for rival in range(self.rules.players)
            if rival != player
            for die in FACES
            for move in legal_moves(State(self.rules, self.positions, rival, die))
            if (player, token) in move.captures
        }
        return tuple(sorted(found))

    def after(self, move: Move) -> "State":
        """The state that one of the legal moves would lead to."""
        if move not in legal_moves(self):
            raise IllegalActionError(f"{quote(move)} is not a legal move in {self!r}.")
        return advance(self, move)

    def _repr_svg_(self) -> str:
        from dragonwidgets.engine.picture import draw  # which needs this module

        return draw(self)

    def __repr__(self) -> str:
        return (
            f"State({self.rules.game!r}, positions={self.positions}, turn={self.turn}, "
            f"die={self.die}, winner={self.winner})"
        )


def opening(rules: Rules) -> State:
    return State(rules, ((HOME,) * rules.tokens,) * rules.players)


def ended(state: State) -> bool:
    """Won, or played on until everybody has finished."""
    return state.over or all(min(tokens) == state.rules.last for tokens in state.positions)


def forfeits(state: State) -> bool:
    """Whether the waiting roll is a third six that costs the turn."""
    return state.sixes == 2 and state.die == 6 and state.rules.three_sixes


def legal_moves(state: State) -> tuple[Move, ...]:
    """The moves for the waiting roll, in the order of their tokens."""
    rules, positions, player, die, _, sixes, _ = state
    if die is None or (sixes == 2 and forfeits(state)):
        return ()
    ends, meetings = rules._ends[die], rules._meetings[player]
    moves = []
    for token, start in enumerate(positions[player]):
        end = ends[start]
        if end is None or (rules.blockades and _blocked(state, start, die)):
            continue
        captures: tuple[tuple[int, int], ...] = ()
        if rules.captures:
            for rival, progress in meetings[end]:
                if progress in positions[rival]:
                    captures += _victims(state, rival, progress)
        moves.append(new(Move, (token, start, end, captures)))
    return tuple(moves)


def advance(state: State, move: Move | None) -> State:
    """The state after one of `legal_moves(state)`, or after a pass with None."""
    rules, positions, turn, die, winner, sixes, round_ = state
    again = False
    if move is not None:
        token, _, end, captures = move
        rows = list(positions)
        mine = list(rows[turn])
        mine[token] = end
        rows[turn] = tuple(mine)
        for rival, victim in captures:
            rows[rival] = (*rows[rival][:victim], HOME, *rows[rival][victim + 1 :])
        positions = tuple(rows)
        again = (die == 6 and rules.six_again) or (rules.capture_bonus and bool(captures))
        if end == rules.route.last and min(mine) == end:
            winner = turn if winner is None else winner
            # At the end of a match the turn rests with the winner; otherwise there is no
            # token left to roll again for.
            again = rules.stop_at_win
    if again:
        sixes = sixes + 1 if die == 6 else 0
    elif turn + 1 < rules.players:
        turn, sixes = turn + 1, 0
    else:
        turn, sixes, round_ = 0, 0, round_ + 1
    return new(State, (rules, positions, turn, None, winner, sixes, round_))


def _blocked(state: State, start: int, die: int) -> bool:
    meetings = state.rules._meetings[state.turn]
    return any(
        state.positions[rival].count(progress) > 1
        for step in state.rules._walk(start, die)
        for rival, progress in meetings[step]
    )


def _victims(state: State, rival: int, progress: int) -> tuple[tuple[int, int], ...]:
    rules = state.rules
    tokens = [token for token, at in enumerate(state.positions[rival]) if at == progress]
    # Only a snake or a ladder can set a token down on a blockade, and that captures nothing.
    if rules.cell(rival, progress) in rules.safe or (rules.blockades and len(tokens) > 1):
        return ()
    return tuple((rival, token) for token in tokens)
