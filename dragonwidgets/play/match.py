"""A game being played: the one mutable object, around the pure engine."""

from collections.abc import Callable, Iterable, Mapping
from numbers import Integral
from os import PathLike

from dragonwidgets.bots.builtin import BOTS, Bot
from dragonwidgets.engine import step as engine
from dragonwidgets.engine.errors import BotError, IllegalActionError, quote
from dragonwidgets.engine.games import find_game
from dragonwidgets.engine.picture import draw
from dragonwidgets.engine.rules import Rules
from dragonwidgets.engine.state import Move, State, legal_moves, opening
from dragonwidgets.engine.step import Step
from dragonwidgets.play import record
from dragonwidgets.play.dice import Dice
from dragonwidgets.play.house_rules import HOUSE_RULES, check_names, make_rules
from dragonwidgets.play.seats import Seat, make_seats

OPTIONS = ("seats", "names", "seed", "dice", *HOUSE_RULES)

# Told of each step, or of None when the match went somewhere else: a reset or an undo.
Watcher = Callable[[Step | None], None]


class Match:
    """One game of "ludo-wheel", "snakes-and-ladders", "ludo-dash" or "royal-race".

    `seats` lists who plays: "human", "random", "furthest", "hunter", "expert", or any callable
    `(state, moves) -> move`. `seed` makes the dice repeatable, and `dice` scripts them. The house
    rules are the fields of `Rules`. A match acts only when called.
    """

    def __init__(
        self,
        game: str,
        *,
        seats: Iterable[str | Bot] | None = None,
        names: Iterable[str | None] | None = None,
        seed: int | None = None,
        dice: Iterable[int] | None = None,
        **house_rules: object,
    ) -> None:
        preset = find_game(game)
        check_names(house_rules, OPTIONS)
        table = make_seats(preset, seats, names)
        self._begin(make_rules(preset, len(table), house_rules), table, Dice(seed, dice))

    @classmethod
    def _of(cls, rules: Rules, seats: tuple[Seat, ...], dice: Dice) -> "Match":
        match = cls.__new__(cls)
        match._begin(rules, seats, dice)
        return match

    def _begin(self, rules: Rules, seats: tuple[Seat, ...], dice: Dice) -> None:
        self._watchers: list[Watcher] = []
        self._restore(record.Record(rules, seats, dice, ()))

    def _restore(self, saved: record.Record) -> None:
        self._game = find_game(saved.rules.game)
        self._seats, self._dice, self._steps = saved.seats, saved.dice, list(saved.steps)
        self._state = self._steps[-1].after if self._steps else opening(saved.rules)
        self._moves = legal_moves(self._state)

    @property
    def state(self) -> State:
        return self._state

    @property
    def rules(self) -> Rules:
        return self._state.rules

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self._seats)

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

    def undo(self) -> None:
        """Go back to the last human decision: a choice of token, or else a roll.

        The dice to come do not change.
        """
        index = self._last_decision()
        if index is None:
            raise IllegalActionError("There is nothing to undo: no human has acted yet.")
        self._rewind(index)

    def reset(self) -> None:
        """Start again with the same table. The dice roll on; they do not repeat."""
        self._dice = self._dice.after(self._rolls)
        self._rewind(0)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the match as JSON, for `load`. A failed write leaves an older file whole."""
        record.write_file(path, self._record())

    def __repr__(self) -> str:
        return f"<Match of {self._game.title}: {self._standing()}>"

    def _repr_svg_(self) -> str:
        return draw(self._state, self.names)

    def _record(self) -> str:
        return record.dumps(record.Record(self.rules, self._seats, self._dice, self._steps))

    @classmethod
    def _from_record(cls, data: bytes, bots: Mapping[str, Bot]) -> "Match":
        saved = record.loads(data, bots)
        match = cls._of(saved.rules, saved.seats, saved.dice)
        match._restore(saved)
        return match

    def _rematch(self, rules: Rules) -> "Match":
        """A new match for the same table and the same dice, under other rules."""
        return self._succeeded_by(Match._of(rules, self._seats, self._dice.after(self._rolls)))

    def _succeeded_by(self, match: "Match") -> "Match":
        """What takes this match's place on a board, when that is to show another."""
        return match

    # Who may do what at this screen. A match that several devices share says otherwise.

    @property
    def _is_shared(self) -> bool:
        return False

    @property
    def _in_charge(self) -> bool:
        return True

    def _plays_here(self, seat: int) -> bool:
        return self._seats[seat].is_human

    @property
    def _rolls(self) -> int:
        return (len(self._steps) + 1) // 2

    def _last_decision(self) -> int | None:
        for index in reversed(range(len(self._steps))):
            step = self._steps[index]
            human = self._seats[step.before.turn].is_human
            if human and (step.is_roll or len(legal_moves(step.before)) > 1):
                return index
        return None

    @property
    def _bot_to_act(self) -> bool:
        return not self._seats[self._state.turn].is_human

    def _bot_step(self) -> None:
        state, moves = self._state, self._moves
        seat = self._seats[state.turn]
        if state.die is None:
            self.roll()
        elif not moves:
            self._take(engine.play(state, None))
        elif seat.bot is not None:
            self._take(engine.play(state, self._ask(seat, seat.bot)))
        else:
            luck = self._dice.luck(len(self._steps) // 2)
            self._take(engine.play(state, BOTS[seat.player](state, moves, luck)))

    def _ask(self, seat: Seat, bot: Bot) -> Move:
        steps, who = len(self._steps), f"{seat.name}'s bot {quote(seat.player)}"
        try:
            answer = bot(self._state, self._moves)
        except (Exception, SystemExit) as error:
            raise BotError(f"{who} raised {type(error).__name__}: {error!s:.200}") from error
        finally:
            meddled = len(self._steps) != steps
            if meddled:
                self._rewind(steps)
        if meddled:
            raise BotError(f"{who} played the match itself. A bot only returns its move.")
        move = self._match_move(answer)
        if move is None:
            raise BotError(f"{who} returned {quote(answer)}, not one of the moves it was given.")
        return move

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

    def _match_move(self, token: object) -> Move | None:
        if isinstance(token, Move):
            moves = self._moves
            return moves[moves.index(token)] if token in moves else None
        if type(token) is int or (isinstance(token, Integral) and not isinstance(token, bool)):
            for move in self._moves:
                if move.token == int(token):
                    return move
        return None

    def _find(self, token: object) -> Move | None:
        moves = self._moves
        if token is None and len(moves) < 2:
            return moves[0] if moves else None
        if found := self._match_move(token):
            return found
        problem = "There is a choice" if token is None else f"{quote(token)} is not a legal move"
        tokens = ", ".join(str(move.token) for move in moves)
        allowed = f"Pass move() one of the tokens {tokens}." if moves else "Call move() to pass."
        raise IllegalActionError(f"{problem}: {self._standing()}. {allowed}")

    def _standing(self) -> str:
        state = self._state
        name = self._seats[state.turn].name
        if state.over:
            return f"{name} has won"
        return f"{name} is to roll" if state.die is None else f"{name} has rolled {state.die}"

    def _out_of_order(self) -> IllegalActionError:
        if self._state.over:
            return IllegalActionError(f"The match is over: {self._standing()}. Call reset().")
        expected = "roll" if self._state.die is None else "move"
        return IllegalActionError(f"{self._standing()}. Call {expected}() first.")


def load(path: str | PathLike[str], bots: Mapping[str, Bot] | None = None) -> Match:
    """Replay a saved match. Custom bots are stored by name only: supply them in `bots`."""
    return Match._from_record(record.read_file(path), {} if bots is None else bots)
