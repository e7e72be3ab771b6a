"""What a board is showing right now. The HUD and the scene are drawn from this alone."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from dragonwidgets.boards.common.way import Way
from dragonwidgets.engine.rules import sides_of
from dragonwidgets.engine.state import Move, Outcome, State, legal_moves
from dragonwidgets.engine.step import Step
from dragonwidgets.markup import Markup, tag
from dragonwidgets.table.seatings.one_device import Absence
from dragonwidgets.words import _, reader

LEAVE_THE_REPLAY = _("Leave the replay first.")
MARKS = "●▲■◆★✚♥▼"  # one a seat, for those who cannot tell the colours apart


PointerKind = Literal["best", "played", "other"]


class Replay(NamedTuple):
    turn: int
    turns: int


class Pointer(NamedTuple):
    """Words over the token that a move would play."""

    move: Move
    text: str
    kind: PointerKind


class Task(NamedTuple):
    """A long label that a person has landed on."""

    seat: int
    words: str


@dataclass(frozen=True)
class Moment:
    state: State  # as far as the HUD may tell; it lags behind a step that is still playing
    names: tuple[str, ...]  # a colour's own name is a message
    mine: tuple[bool, ...]  # for each seat, whether the person at this screen plays it
    bots: tuple[bool, ...]
    last: Step | None  # the step that led to `state`
    way: Way  # of that step
    playing: Step | None = None  # a step from `state`, whose animation must end first
    replay: Replay | None = None  # where in the past this is
    places: tuple[int, ...] = ()  # who has finished, in order, where play goes on after a win
    marks: bool = False
    auto_move: bool = False
    in_charge: bool = True  # whether the person at this screen may start again
    offers_restart: bool = True  # whether anybody may, from a board
    round: int = 1
    absences: tuple[Absence | None, ...] = ()  # for each seat, in a room
    pointers: tuple[Pointer, ...] = ()  # at moves of `state`
    disabled: bool = False
    awaits_pass: bool = False  # a roll with no move, which this time needs a click
    task: Task | None = None

    def is_same_point(self, other: "Moment") -> bool:
        """Whether a tap or a key means the same at both, whatever hints or marks they show."""
        same_step = self.state == other.state and self.playing is other.playing
        return same_step and (self.replay, self.task) == (other.replay, other.task)

    @property
    def why_disabled(self) -> str | None:
        return _("This board is switched off.") if self.disabled else None

    @property
    def outcome(self) -> Outcome:
        """The state's own, except that a board which gives no places plays on for ever."""
        outcome = self.state.outcome
        unranked = outcome is Outcome.ALL_FINISHED and not self.places
        return Outcome.PLAYING_ON if unranked else outcome

    @property
    def featured(self) -> int:
        """The player to act, or in the end the winner."""
        winner = self.state.winner
        return winner if self.outcome.is_final and winner is not None else self.state.turn

    @property
    def standing(self) -> State:
        """Where the pieces are, or are on their way to."""
        return self.playing.after if self.playing else self.state

    @property
    def my_turn(self) -> bool:
        at_rest = self.playing is None and self.replay is None and not self.disabled
        return self.mine[self.state.turn] and not self.outcome.is_final and at_rest

    @property
    def invites_a_key(self) -> bool:
        """Whether there is a turn to play, a replay to leave or a task to put away."""
        return self.my_turn or self.replay is not None or self.task is not None

    @property
    def why_not_now(self) -> str | None:
        """Why the person at this screen cannot act, if they cannot."""
        if self.my_turn:
            return None
        if self.disabled:
            return self.why_disabled
        if self.replay:
            return LEAVE_THE_REPLAY
        if self.outcome.is_final:
            return _("The match is over.")
        if not any(self.mine):
            return _("You are watching, and have no seat.")
        if self.mine[self.state.turn]:
            return _("Wait for the move to end.")
        return _("It is not your turn.")

    @property
    def why_no_roll(self) -> str | None:
        may_roll = self.state.die is None or self.awaits_pass
        return self.why_not_now or (None if may_roll else _("Play your roll first."))

    @property
    def why_no_restart(self) -> str | None:
        if self.disabled or self.in_charge:
            return self.why_disabled
        if self.offers_restart:
            return _("Only the host can start again.")
        return _("Only the teacher can start again.")

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves that the person at this screen may choose from."""
        return legal_moves(self.state) if self.my_turn else ()

    def is_you(self, player: int) -> bool:
        """Whether "you" can only mean this seat."""
        return self.mine[player] and sum(self.mine) == 1

    def name(self, player: int) -> Markup:
        """A name, isolated so that a right-to-left one leaves its sentence in order."""
        return _name(self.names[player], MARKS[player] if self.marks else None, reader().code)

    def tint(self, player: int) -> str:
        """The style that hands a seat's colour to the stylesheet."""
        return f"--seat: {sides_of(self.state.rules)[player].colour}"


@lru_cache(maxsize=4096, typed=True)  # a message is not the same as its English
def _name(name: str, mark: str | None, _language: str) -> Markup:
    return tag("bdi.dw-name", mark and tag("span", f"{mark}\u00a0", aria_hidden="true"), name)
