"""A game being played: the one mutable object, around the pure engine."""

from collections.abc import Callable, Iterable
from numbers import Integral

from dragonwidgets.bots.simple import furthest
from dragonwidgets.engine import step as engine
from dragonwidgets.engine.errors import IllegalActionError, quote, unknown
from dragonwidgets.engine.games import find_game
from dragonwidgets.engine.rules import Rules
from dragonwidgets.engine.state import Move, State, legal_moves, opening
from dragonwidgets.engine.step import Step
from dragonwidgets.play.dice import Dice

# Told of each step, or of None when the match went somewhere else: a reset or an undo.
Watcher = Callable[[Step | None], None]


class Match:
    """One game of "ludo-wheel", "snakes-and-ladders", "ludo-dash" or "royal-race".

    `seed` makes the dice repeatable, and `dice` scripts them. A match acts only when called.
    """

    def __init__(
        self,
        game: str,
        *,
        seed: int | None = None,
        dice: Iterable[int] | None = None,
        **house_rules: object,
    ) -> None:
        self._game = find_game(game)
        for name in house_rules:
            raise unknown("option", name, ["seed", "dice"])
        self._seats = self._game.seats
        self._names = tuple(side.name for side in self._game.sides)
        self._dice = Dice(seed, dice)
        self._state = opening(self._game.rules)
        self._moves: tuple[Move, ...] = ()
        self._steps: list[Step] = []
        self._watchers: list[Watcher] = []

    @property
    def state(self) -> State:
        return self._state

    @property
    def rules(self) -> Rules:
        return self._state.rules

    @property
    def names(self) -> tuple[str, ...]:
        return self._names

    def roll(self) -> int:
        """Roll the die for the player to act, and return it."""
        state = self._state
        if state.die is not None or state.over:
            raise self._out_of_order()
        die = self._dice.die(len(self._steps) // 2)
        self._take(engine.roll(state, die))
        return die

    def legal_moves(self) -> tuple[Move, ...]:
        """The ways to play the waiting roll. With none, it can only be passed."""
        return self._moves

    def move(self, token: int | Move | None = None) -> Move | None:
        """Play the roll with a token's index or a Move; with neither, the only move or a pass.

        Returns the move that was played, or None for a pass.
        """
        if self._state.die is None:
            raise self._out_of_order()
        move = self._find(token)
        self._take(engine.play(self._state, move))
        return move

    def play(self) -> None:
        """Let the bots play on, until a human must act or there is a winner."""
        while self._state.winner is None and self._bot_to_act:
            self._bot_step()

    def reset(self) -> None:
        """Start again with the same table. The dice roll on; they do not repeat."""
        self._dice = self._dice.after((len(self._steps) + 1) // 2)
        self._rewind(0)

    def __repr__(self) -> str:
        return f"<Match of {self._game.title}: {self._standing()}>"

    def _rematch(self, rules: Rules) -> "Match":
        """A new match for the same table and the same dice, under other rules."""
        match = Match(rules.game)
        match._seats, match._names = self._seats, self._names
        match._dice = self._dice.after((len(self._steps) + 1) // 2)
        match._state = opening(rules)
        return match

    @property
    def _bot_to_act(self) -> bool:
        return self._seats[self._state.turn] != "human"

    def _bot_step(self) -> None:
        if self._state.die is None:
            self.roll()
        else:
            self.move(furthest(self._state, self._moves) if self._moves else None)

    def _take(self, step: Step) -> None:
        self._steps.append(step)
        self._state = step.after
        self._moves = legal_moves(step.after)
        if self._watchers:
            self._tell(step)

    def _rewind(self, steps: int) -> None:
        if steps < len(self._steps):
            self._state = self._steps[steps].before
            del self._steps[steps:]
        self._moves = legal_moves(self._state)
        self._tell(None)

    def _tell(self, step: Step | None) -> None:
        for watcher in tuple(self._watchers):
            watcher(step)

    def _find(self, token: object) -> Move | None:
        moves = self._moves
        if token is None:
            if len(moves) < 2:
                return moves[0] if moves else None
        elif isinstance(token, Move):
            if token in moves:
                return moves[moves.index(token)]
        elif isinstance(token, Integral) and not isinstance(token, bool):
            for move in moves:
                if move.token == int(token):
                    return move
        problem = "There is a choice" if token is None else f"{quote(token)} is not a legal move"
        tokens = ", ".join(str(move.token) for move in moves)
        allowed = f"Pass move() one of the tokens {tokens}." if moves else "Call move() to pass."
        raise IllegalActionError(f"{problem}: {self._standing()}. {allowed}")

    def _standing(self) -> str:
        state = self._state
        name = self._names[state.turn]
        if state.over:
            return f"{name} has won"
        return f"{name} is to roll" if state.die is None else f"{name} has rolled {state.die}"

    def _out_of_order(self) -> IllegalActionError:
        if self._state.over:
            return IllegalActionError(f"The match is over: {self._standing()}. Call reset().")
        expected = "roll" if self._state.die is None else "move"
        return IllegalActionError(f"{self._standing()}. Call {expected}() first.")
