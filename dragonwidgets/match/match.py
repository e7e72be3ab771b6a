"""A game being played: the one mutable object, around the pure engine."""

import copy
from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from threading import get_ident
from typing import Any, Self, Unpack

from dragonwidgets.engine import step as engine
from dragonwidgets.engine.drawing.picture import Picture
from dragonwidgets.engine.errors import (
    BotError,
    IllegalActionError,
    check_names,
    check_speed,
    quote,
    whole_number,
)
from dragonwidgets.engine.film import film
from dragonwidgets.engine.moves import Faces
from dragonwidgets.engine.state import (
    Move,
    Rules,
    State,
    check_rules,
    checked,
    legal_moves,
    opening,
    picture,
)
from dragonwidgets.engine.step import Step
from dragonwidgets.match import record
from dragonwidgets.match.dice import Dice
from dragonwidgets.match.subscribers import Subscribers
from dragonwidgets.players.asking import ask, is_number, who
from dragonwidgets.players.builtin import SIMPLE_BOTS, Bot
from dragonwidgets.players.seats import Seat, check_name, make_seat, make_seating
from dragonwidgets.rulebook.game import Game, game_of
from dragonwidgets.rulebook.house_rules import MATCH_OPTIONS, HouseRules
from dragonwidgets.rulebook.making import new_rules
from dragonwidgets.rulebook.presets import find_game


class Match:
    """One game being played. It acts only when called: `roll()`, then `move()`.

    game     a Game, or a name in `dw.games`, such as "ludo", "ur" or "royal-race"
    seats    who plays, in order: "human"; "easy", "medium" or "hard", which is "expert";
             "random", "furthest" or "hunter"; or a function (state, moves) that returns a move
    names    a name for each seat; None keeps its colour's name
    sides    which of the board's colours each seat takes; [0, 2] sits two players opposite
    seed     a whole number that makes the dice repeatable
    dice     a list of the rolls to come, after which the seed takes over

    Any other keyword is a house rule, such as `tokens=2`: see `help(dw.HouseRules)`.

    Raises OptionError for an unknown or bad option. Its methods raise IllegalActionError for an
    action out of order, and BotError for a bot's fault; the match is then as it was.
    """

    _start: State
    _state: State
    _moves: tuple[Move, ...]
    _seats: tuple[Seat, ...]
    _dice: Dice

    def __init__(
        self,
        game: str | Game,
        *,
        seats: Iterable[str | Bot | Seat] | None = None,
        names: Iterable[str | None] | None = None,
        sides: Iterable[int] | None = None,
        seed: int | None = None,
        dice: Iterable[int] | None = None,
        **house_rules: Unpack[HouseRules],
    ) -> None:
        preset = find_game(game)
        check_names(house_rules, MATCH_OPTIONS)
        seating = make_seating(preset, seats, names, sides)
        rules = new_rules(preset, seating.sides, house_rules)
        self._begin(record.Record(opening(rules), seating.seats, Dice(seed, dice, rules.faces), ()))

    @classmethod
    def from_state(
        cls,
        state: State,
        *,
        seats: Iterable[str | Bot | Seat] | None = None,
        names: Iterable[str | None] | None = None,
        seed: int | None = None,
        dice: Iterable[int] | None = None,
    ) -> "Match":
        """A match that starts from a position, such as `rules.position(...)`.

        The rules and the sides are the state's, and the options are those of `Match`.
        Raises OptionError if the state is not a position of its game.
        """
        start = checked(state)
        rules = start.rules
        seating = make_seating(rules.spec, seats, names, rules.sides)
        return cls._resume(record.Record(start, seating.seats, Dice(seed, dice, rules.faces), ()))

    @classmethod
    def from_json(cls, text: str | bytes, bots: Mapping[str, Bot] | None = None) -> "Match":
        """The match that `to_json` wrote. It is `load` for text."""
        return cls._resume(record.loads(text, {} if bots is None else bots))

    @property
    def state(self) -> State:
        """The position now."""
        return self._state

    @property
    def game(self) -> Game:
        """The game that is played, without this match's house rules."""
        return game_of(self.rules.spec)

    @property
    def rules(self) -> Rules:
        """The game's rules, with this match's house rules and sides."""
        return self._state.rules

    @property
    def seats(self) -> tuple[Seat, ...]:
        """Who plays, in the order of their turns."""
        return self._seats

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names."""
        return tuple(seat.name for seat in self._seats)

    @property
    def history(self) -> tuple[Step, ...]:
        """Every roll and every move or pass so far, in order."""
        return tuple(self._steps)

    @property
    def can_undo(self) -> bool:
        """Whether a human has decided anything that `undo` could take back."""
        return self._last_decision() is not None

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
        """Play the roll with a Move or a token's number; with neither, the only move or a pass.

        Returns the move that was played, or None for a pass.
        """
        if self._state.die is None:
            raise self._out_of_order()
        move = self._find(token)
        self._take(engine.play(self._state, move))
        return move

    def bot_move(self) -> Move | None:
        """The move that the bot to act picks for its roll, or None for a pass. It is not played."""
        state, moves, seat = self._state, self._moves, self._seats[self._state.turn]
        if state.die is None:
            raise self._out_of_order()
        if seat.is_human:
            raise IllegalActionError(f"{seat.name} is a human, and has no bot to ask.")
        if not moves:
            return None
        if seat.needs_expert:
            from dragonwidgets.chances.evaluator import expert_move  # plain play needs no NumPy

            return expert_move(seat.player, state, moves, luck_of(self))
        if seat.bot is None:
            return SIMPLE_BOTS[seat.player](state, moves, luck_of(self))
        self._asking[get_ident()] = seat
        try:
            return ask(seat, state, moves)
        finally:
            self._asking.pop(get_ident(), None)

    def play(self) -> None:
        """Let the bots play on, until a human must act or there is a winner."""
        while self._state.winner is None and not self._seats[self._state.turn].is_human:
            if self._state.die is None:
                self.roll()
            else:
                self.move(self.bot_move())

    def undo(self) -> None:
        """Go back to the last human decision: a choice of token, or else a roll.

        The dice to come do not change.
        """
        self._rewind(self._undo_point())

    def reset(self) -> None:
        """Go back to the first position, at the same table. The dice roll on, and do not repeat."""
        self._refuse_meddling()
        self._dice = self._dice.after(self._rolls, self.rules.faces)
        self._rewind(0)

    def rematch(self, rules: Rules | None = None) -> "Match":
        """A new match from the opening, with the same table, and dice that roll on from these.

        `rules` are those of another match with as many seats; without, they stay the same.
        """
        rules = self.rules if rules is None else check_rules(rules)
        seats = make_seating(rules.spec, self._seats, None, rules.sides).seats
        return Match._resume(
            record.Record(opening(rules), seats, self._dice.after(self._rolls, rules.faces), ())
        )

    def reseat(self, seat: int, player: str | Bot, name: str | None = None) -> None:
        """Hand a seat and its tokens to another player, under its name unless one is given."""
        seats = list(self._seats)
        seat = whole_number("seat", seat, 0, len(seats) - 1)
        old = seats.pop(seat)
        name = old.name if name is None else check_name(name)
        seats.insert(seat, make_seat(name, player, seats))
        self._refuse_meddling()
        self._seats = tuple(seats)
        self._subscribers.tell(None)

    def copy(self) -> "Match":
        """An independent match with the same past, the same bots and the same dice to come.

        Nothing follows, shows or stores the copy.
        """
        return copy.copy(self)

    def subscribe(
        self, callback: Callable[[Step], object], on_change: Callable[[], object] | None = None
    ) -> Callable[[], None]:
        """Call `callback(step)` after each roll and each move. Returns a function that stops it.

        `on_change()` is called after any other change: an undo, a reset, or another player.
        """
        return self._subscribers.add(callback, on_change)

    def to_json(self) -> str:
        """The match as the text of a record."""
        return record.dumps(record.Record(self._start, self._seats, self._dice, self._steps))

    def save(self, path: str | PathLike[str]) -> None:
        """Write the match as JSON, for `load`. A failed write leaves an older file whole."""
        record.write_file(path, self.to_json())

    def svg(self, *, speed: float = 1) -> Picture:
        """The whole match as the text of an SVG that plays by itself, again and again.

        Raises OptionError for a match of over 5,000 rolls.
        """
        return film(self._start, self._steps, self.names, check_speed(speed))

    def __repr__(self) -> str:
        return f"<Match of {self.rules.spec.title}: {self._standing()}>"

    def _repr_svg_(self) -> str:
        return picture(self._state, self.names)

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {
            "_steps": list(self._steps),
            "_dice": copy.copy(self._dice),
            "_subscribers": Subscribers(),
            "_asking": {},
        }

    def __deepcopy__(self, memo: object) -> "Match":
        return self.copy()

    @classmethod
    def _resume(cls, saved: record.Record) -> Self:
        match = cls.__new__(cls)
        match._begin(saved)  # noqa: SLF001 - it is of this class
        return match

    def _begin(self, saved: record.Record) -> None:
        self._start, self._seats, self._dice = saved.start, saved.seats, saved.dice
        self._steps = list(saved.steps)
        self._subscribers = Subscribers()
        self._asking: dict[int, Seat] = {}  # by thread, the seat whose bot is running on it
        self._go_to_last_step()

    def _go_to_last_step(self) -> None:
        self._state = self._steps[-1].after if self._steps else self._start
        self._moves = legal_moves(self._state)

    @property
    def _rolls(self) -> int:
        """How many dice were drawn. A roll that waited in the first position is not one."""
        return (len(self._steps) + (self._start.die is None)) // 2

    def _last_decision(self) -> int | None:
        for index in reversed(range(len(self._steps))):
            step = self._steps[index]
            human = self._seats[step.before.turn].is_human
            if human and (step.is_roll or len(legal_moves(step.before)) > 1):
                return index
        return None

    def _undo_point(self) -> int:
        index = self._last_decision()
        if index is None:
            raise IllegalActionError("There is nothing to undo: no human has acted yet.")
        return index

    def _refuse_meddling(self) -> None:
        if seat := self._asking.get(get_ident()):
            raise BotError(f"{who(seat)} played the match itself. It may only play a copy().")

    def _take(self, step: Step) -> None:
        if self._asking:
            self._refuse_meddling()
        self._steps.append(step)
        self._state = step.after
        self._moves = legal_moves(step.after)
        if self._subscribers.current:
            self._subscribers.tell(step)

    def _rewind(self, steps: int) -> None:
        self._refuse_meddling()
        del self._steps[steps:]
        self._go_to_last_step()
        self._subscribers.tell(None)

    def _find(self, token: Any) -> Move | None:
        moves = self._moves
        if token is None and len(moves) < 2:
            return moves[0] if moves else None
        if isinstance(token, Move) and token in moves:
            return moves[moves.index(token)]
        if is_number(token) and (found := [move for move in moves if move.token == token]):
            return found[0]
        problem = "There is a choice" if token is None else f"{quote(token)} is not a legal move"
        tokens = ", ".join(str(move.token) for move in moves)
        allowed = f"Pass move() one of the tokens {tokens}." if moves else "Call move() to pass."
        if is_number(token) and -len(moves) <= token < len(moves):
            allowed += f" Or did you mean legal_moves()[{token}]?"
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


def luck_of(match: Match) -> float:
    """What a built-in bot's random choice goes by, at the waiting roll."""
    return match._dice.luck(match._rolls - 1)  # noqa: SLF001


def load_die(match: Match, faces: Faces) -> None:
    """Before its first roll, give a match a die that its rules and its record do not tell of."""
    match._dice = Dice(match._dice.seed, None, faces)  # noqa: SLF001


def match_of(saved: record.Record) -> Match:
    """The parts are taken on trust."""
    return Match._resume(saved)  # noqa: SLF001


def rewind(match: Match, steps: int) -> None:
    """Keep only so many rolls and moves, whoever made the others."""
    match._rewind(steps)  # noqa: SLF001


def load(path: str | PathLike[str], bots: Mapping[str, Bot] | None = None) -> Match:
    """Open a match that `save` wrote, with its history and the same dice to come.

    A record holds only the names of custom bots. `bots` maps those to functions; any that it
    leaves out raises BotError when it is asked to move.

    Raises RecordError if the file cannot be read, or is not a sound record.
    """
    return Match.from_json(record.read_file(path), bots)
