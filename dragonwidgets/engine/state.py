"""A position, and the moves that it allows: the rules, written to be read.

batch/positions.py has them again, written to be fast. The methods of `State` check their
state; the functions below them trust it.
"""

from collections.abc import Iterable, Sequence
from enum import Enum
from typing import NamedTuple

from dragonwidgets.engine.checks import check_misses, check_positions, check_roll, check_winner
from dragonwidgets.engine.drawing.heat import Heat, read_heat
from dragonwidgets.engine.drawing.picture import Picture, draw, sentence, shortened
from dragonwidgets.engine.errors import IllegalActionError, OptionError, quote, whole_number
from dragonwidgets.engine.given_names import seat_names
from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.rules import BaseRules, sides_of
from dragonwidgets.words import (
    _,
)

# Makes a named tuple in half the time that its class takes, for the paths of every roll.
new = tuple.__new__

_MOST_COUNTED = 10**9


class Rules(BaseRules):
    """Everything that decides how a match is played. Get one from `match.rules`.

    It has `game`, `players`, `sides`, and an attribute for each house rule of `Match`.
    """

    def position(
        self,
        positions: Iterable[Iterable[int]],
        turn: int = 0,
        die: int | None = None,
        winner: int | None = None,
        sixes: int = 0,
        round: int = 1,
        misses: Iterable[int] = (),
    ) -> "State":
        """Set up a State under these rules.

        `positions` has a list for each seat, with each token's progress: -1 is the yard, and
        `last` the goal. `turn` is the seat to act, and `die` a roll that waits to be played.
        `winner` is needed only if several seats have finished. `misses` has the turns that each
        seat has yet to miss.

        Raises OptionError, naming the part that is wrong.
        """
        rows = check_positions(self, positions)
        turn = whole_number("turn", turn, 0, self.players - 1)
        die = None if die is None else check_roll("die", die, self.rolls)
        winner = check_winner(self, rows, winner)
        sixes = whole_number(
            "sixes", sixes, 1 - self.tries, 2 if self.three_sixes else _MOST_COUNTED
        )
        round = whole_number("round", round, 1, _MOST_COUNTED)
        if winner is not None and self.stop_at_win:
            if die is not None:
                raise OptionError(f"Seat {winner} has won, so no roll can be waiting.")
            turn = winner
        misses = check_misses(self, misses, turn)
        return new(State, (self, rows, turn, die, winner, sixes, round, misses))


class Move(NamedTuple):
    """One way to play the roll: `token` goes from the progress `start` to `end`.

    `captures` lists the (player, token) pairs that it sends back to their yards.
    """

    token: int
    start: int
    end: int
    captures: tuple[tuple[int, int], ...] = ()


class Outcome(Enum):
    """How a match stands.

    OPEN          nobody has won yet
    OVER          somebody has, and play has stopped
    PLAYING_ON    somebody has, and with `stop_at_win=False` the others race on for their places
    ALL_FINISHED  they have finished too. A roll is still accepted, and can only be passed.
    """

    OPEN, OVER, PLAYING_ON, ALL_FINISHED = range(4)

    @property
    def is_final(self) -> bool:
        """Whether there is nothing left to play for."""
        return self in (Outcome.OVER, Outcome.ALL_FINISHED)


class State(NamedTuple):
    """An immutable position. Get one from `match.state` or `rules.position`.

    `positions[player][token]` is a token's progress: -1 is the yard, and `rules.last` the goal.
    `turn` is the seat to act, and `die` the roll that waits to be played, if there is one.
    Each method raises OptionError if the state is not a position of its game.
    """

    rules: Rules
    positions: tuple[tuple[int, ...], ...]
    turn: int = 0
    die: int | None = None
    winner: int | None = None
    sixes: int = 0  # in a row, by the player to act; below 0 it counts failed tries to enter
    round: int = 1
    misses: tuple[int, ...] = ()  # the turns that each seat has yet to miss, in a game with any

    @property
    def outcome(self) -> Outcome:
        """How the match stands. It has a `winner` unless this is `Outcome.OPEN`."""
        if self.winner is None:
            return Outcome.OPEN
        if self.rules.stop_at_win:
            return Outcome.OVER
        everybody = all(has_finished(self, seat) for seat in range(self.rules.players))
        return Outcome.ALL_FINISHED if everybody else Outcome.PLAYING_ON

    @property
    def over(self) -> bool:
        """True when no further action is accepted."""
        return self.winner is not None and self.outcome is Outcome.OVER

    def rolled(self, die: int) -> "State":
        """The state with this roll waiting. `rules.chances` says how likely each roll is.

        Raises IllegalActionError if a roll is waiting already, or the game is over.
        """
        state = checked(self)
        if state.over or state.die is not None:
            reason = "The game is over" if state.over else "A roll is waiting already"
            raise IllegalActionError(f"{reason} in {state!r}.")
        return with_die(state, check_roll("die", die, state.rules.rolls))

    def legal_moves(self) -> tuple[Move, ...]:
        """The ways to play the waiting roll, in the order of their tokens.

        It is empty if no roll is waiting, or if the roll can only be passed.
        """
        return legal_moves(checked(self))

    def after(self, move: Move | None) -> "State":
        """The state that a legal move leads to. Where there is none, None passes.

        Raises IllegalActionError for any other move, and if no roll is waiting.
        """
        state = checked(self)
        moves = legal_moves(state)
        if isinstance(move, tuple) and move in moves:
            return advance(state, moves[moves.index(move)])
        if move is None and state.die is not None and not moves:
            return advance(state, None)
        if state.die is None:
            advice = "No roll is waiting: call rolled(die) first."
        else:
            advice = "Take one from legal_moves()." if moves else "Pass with after(None)."
        raise IllegalActionError(f"{quote(move)} is not a legal move in {state!r}. {advice}")

    def cell(self, player: int, token: int) -> int | None:
        """The shared cell that a token stands on; None in the yard, and where no rival can come."""
        state = checked(self)
        player, token = _piece(state.rules, player, token)
        return state.rules.cell(player, state.positions[player][token])

    def threats(self, player: int, token: int) -> tuple[tuple[int, int], ...]:
        """Each rival (player, token) that could capture this token with one roll."""
        rules, positions, *_ = checked(self)
        victim = player, token = _piece(rules, player, token)
        if rules.cell(player, positions[player][token]) is None:
            return ()
        found = {
            (rival, move.token)
            for rival in range(rules.players)
            if rival != player
            for die in rules.rolls
            for move in legal_moves(new(State, (rules, positions, rival, die, None, 0, 1, ())))
            if victim in move.captures
        }
        return tuple(sorted(found))

    def svg(self, heatmap: object = None, label: str = "", *, start: int | None = None) -> Picture:
        """The position as the text of an SVG, with a heat map as `Board.heatmap` takes one."""
        state = checked(self)
        heat = None if heatmap is None else read_heat(heatmap, label, start, state.rules)
        return picture(state, heat=heat)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __repr__(self) -> str:
        return (
            f"State({self.rules.game!r}, positions={self.positions}, turn={self.turn}, "
            f"die={self.die}, winner={self.winner}"
            f"{f', misses={self.misses}' if any(self.misses) else ''})"
        )


def checked(state: object) -> State:
    """The state in plain tuples and numbers, or an OptionError that names what is wrong."""
    if not isinstance(state, State):
        raise OptionError(f"Expected a state, such as match.state, not {quote(state)}.")
    return check_rules(state.rules).position(*state[1:])


def check_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise OptionError(f"Expected rules, such as match.rules, not {quote(rules)}.")
    return rules


def _piece(rules: Rules, player: int, token: int) -> tuple[int, int]:
    """As in a list, a negative number counts from the end."""
    players, tokens = rules.players, rules.tokens
    return (
        whole_number("player", player, -players, players - 1) % players,
        whole_number("token", token, -tokens, tokens - 1) % tokens,
    )


def caption(state: State, names: Sequence[str] | None = None, *, last: bool = False) -> str:
    """The `last` one of a match names its winner, even if play could go on."""
    rules, player = state.rules, state.turn
    words = _("{name} to roll") if state.die is None else _("{name} rolled {die}")
    if state.winner is not None and (last or state.over):
        player, words = state.winner, _("{name} wins")
    name = seat_names(rules, names or [side.name for side in sides_of(rules)])[player]
    return sentence(rules, words.filled(name=shortened(name, 16), die=state.die))


def picture(state: State, names: Sequence[str] | None = None, heat: Heat | None = None) -> Picture:
    return draw(state.rules, state.positions, caption(state, names), heat)


def opening(rules: Rules) -> State:
    row = (0 if rules.start_on_board else YARD,) * rules.tokens
    return State(rules, (row,) * rules.players, misses=check_misses(rules, (), 0))


def with_die(state: State, die: int) -> State:
    rules, positions, turn, _, winner, sixes, round_, misses = state
    return new(State, (rules, positions, turn, die, winner, sixes, round_, misses))


def has_finished(state: State, player: int) -> bool:
    return min(state.positions[player]) >= state.rules.goal


def forfeits(state: State) -> bool:
    """Whether the waiting roll is a third six that costs the turn."""
    return state.sixes == 2 and state.die == state.rules.top and state.rules.three_sixes


def legal_moves(state: State) -> tuple[Move, ...]:
    """The moves for the waiting roll, in the order of their tokens."""
    rules, positions, player, die, _, sixes, _, _ = state
    if die is None or (sixes == 2 and forfeits(state)):
        return ()
    if rules.goal_cells and has_finished(state, player):
        return ()
    tables = rules.tables
    ends, meetings = tables.ends[die], tables.meetings[player]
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
        if (not rules.stacking or rules.goal_cells) and _taken(state, start, end, captures):
            continue
        moves.append(new(Move, (token, start, end, captures)))
    return tuple(_dutiful(state, moves) if rules.has_duties and moves[1:] else moves)


def advance(state: State, move: Move | None) -> State:
    """The state after one of `legal_moves(state)`, or after a pass with None."""
    rules, positions, turn, die, winner, sixes, round_, misses = state
    again = False
    if move is not None:
        token, start, end, captures = move
        rows = list(positions)
        mine = list(rows[turn])
        mine[token] = end
        rows[turn] = tuple(mine)
        for rival, victim in captures:
            rows[rival] = (*rows[rival][:victim], YARD, *rows[rival][victim + 1 :])
        positions = tuple(rows)
        again = end in rules.again[turn] or (rules.capture_bonus and bool(captures))
        again = again or (die == rules.top and bool(rules.six_again))
        if rules.flights and die:
            again = again or rules.tables.walk(start, die)[-1] in rules.flights
        if end >= rules.goal and min(mine) >= rules.goal:
            winner = turn if winner is None else winner
            # At the end of a match the turn rests with the winner; otherwise there is no
            # token left to roll again for.
            again = rules.stop_at_win
        elif misses and end in rules.miss[turn]:
            again, misses = False, (*misses[:turn], rules.miss[turn][end], *misses[turn + 1 :])
    elif die == rules.top and rules.six_again == "always":
        again = not forfeits(state) and not has_finished(state, turn)
    elif rules.tries > 1 and _may_try_again(state):
        return new(State, (rules, positions, turn, None, winner, min(sixes, 0) - 1, round_, misses))
    if again:
        sixes = max(sixes, 0) + 1 if die == rules.top else 0
    elif turn + 1 < rules.players:
        turn, sixes = turn + 1, 0
    else:
        turn, sixes, round_ = 0, 0, round_ + 1
    while misses and misses[turn]:
        misses = (*misses[:turn], misses[turn] - 1, *misses[turn + 1 :])
        turn, round_ = (turn + 1, round_) if turn + 1 < rules.players else (0, round_ + 1)
    return new(State, (rules, positions, turn, None, winner, sixes, round_, misses))


def _dutiful(state: State, moves: list[Move]) -> list[Move]:
    """Each duty in turn leaves only the moves that do it, if there are any."""
    rules = state.rules
    if rules.clear_start and YARD in state.positions[state.turn]:
        moves = [move for move in moves if move.start == 0] or moves
    if rules.must_enter:
        moves = [move for move in moves if move.start == YARD] or moves
    if rules.must_capture:
        moves = [move for move in moves if move.captures] or moves
    return moves


def _may_try_again(state: State) -> bool:
    rules, mine = state.rules, state.positions[state.turn]
    tries_left = 1 - min(state.sixes, 0) < rules.tries
    return {at for at in mine if at < rules.goal} == {YARD} and tries_left and not forfeits(state)


def _taken(state: State, start: int, end: int, captures: tuple[tuple[int, int], ...]) -> bool:
    """Whether another token would still be on a cell that holds one."""
    rules, positions = state.rules, state.positions
    holds_one = rules.goal_cells if end >= rules.goal else not rules.stacking
    if not holds_one or end == YARD:
        return False
    if end != start and end in positions[state.turn]:
        return True
    meetings = rules.tables.meetings[state.turn][end]
    return not captures and any(progress in positions[rival] for rival, progress in meetings)


def _blocked(state: State, start: int, die: int) -> bool:
    meetings = state.rules.tables.meetings[state.turn]
    return any(
        state.positions[rival].count(progress) > 1
        for step in state.rules.tables.walk(start, die)
        for rival, progress in meetings[step]
    )


def _victims(state: State, rival: int, progress: int) -> tuple[tuple[int, int], ...]:
    rules = state.rules
    tokens = [token for token, at in enumerate(state.positions[rival]) if at == progress]
    # Only a snake or a ladder can set a token down on a blockade, and that captures nothing.
    if rules.cell(rival, progress) in rules.safe or (rules.blockades and len(tokens) > 1):
        return ()
    return tuple((rival, token) for token in tokens)
