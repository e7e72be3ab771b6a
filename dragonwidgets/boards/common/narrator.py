"""Decides what a board's status line tells. Each board has its own words for it."""

from abc import ABC, abstractmethod

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.phrases import BACK_TO_GAME, place_of, turns_missed, victims
from dragonwidgets.boards.common.way import detour
from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.state import Move
from dragonwidgets.engine.step import Step
from dragonwidgets.markup import Markup, join


class Narrator(ABC):
    """Only whoever plays the turn is told what to do."""

    def __init__(self, moment: Moment) -> None:
        self.moment, self.state = moment, moment.state
        self.name = moment.name(moment.state.turn)
        self.is_mine = moment.mine[moment.state.turn]

    def status(self) -> Markup:
        moment, last = self.moment, self.moment.last
        if interruption := self._interruption():
            return interruption
        if moment.outcome.is_final:
            way = last and last.before.turn == moment.featured and detour(last)
            return join(
                join(moment.name(moment.featured), f" {way}. ") if way else None, self.won()
            )
        if moment.playing and moment.playing.is_roll:
            return self.rolling()
        if self.state.die is not None:
            return self.rolled()
        if last is None:
            return self.opening() if self.is_mine else self.next_turn()
        return self.played(last)

    def deeds(self, step: Step, move: Move) -> Markup:
        """Words all that a move did, from its way to what it costs."""
        rules, way = step.before.rules, detour(step)
        result: Markup | str | None = None
        if place := place_of(self.moment, step.before.turn):
            result = self.finished(place)
        elif move.captures:
            result = self.captured(victims(self.moment, move))
        elif move.start < rules.goal <= move.end:
            result = self.reached_the_goal()
        if not way and not result:
            way = self.entered(step, move) if move.start == YARD else self.walked(step, move)
        missed = turns_missed(step)
        return join(
            way, ", and " if way and result else None, result, missed and f", and misses {missed}"
        )

    def rolls_again(self, step: Step) -> bool:
        return (step.before.turn, step.before.round) == (self.state.turn, self.state.round)

    def again(self) -> Markup:
        return join("Roll again.") if self.is_mine else join(self.name, " rolls again.")

    def next_turn(self) -> Markup:
        return join(self.name, " to roll.")

    def rolling(self) -> Markup:
        return join(self.name, " is rolling…")

    @abstractmethod
    def opening(self) -> Markup: ...

    @abstractmethod
    def rolled(self) -> Markup: ...

    @abstractmethod
    def played(self, step: Step) -> Markup:
        """Tells of a move or a pass, and of what comes next."""

    @abstractmethod
    def won(self) -> Markup: ...

    def finished(self, place: str) -> str:
        return f"finished {place}"

    def captured(self, rivals: Markup) -> Markup:
        return join("captured ", rivals)

    def reached_the_goal(self) -> str | None:
        return "reached the goal"

    def entered(self, step: Step, move: Move) -> str:
        return self.walked(step, move) if step.before.rules.spec.numbered else "entered"

    def walked(self, step: Step, move: Move) -> str:
        back = "back " * (step.die < 0)
        if step.before.rules.spec.numbered:
            return f"moved {back}to {move.end + 1}"
        return f"moved {back}{abs(step.die)}"

    def _interruption(self) -> Markup | None:
        """Says why play stands still, if it does."""
        moment = self.moment
        if replay := moment.replay:
            return join(f"Replay, turn {replay.turn} of {replay.turns}. Press {BACK_TO_GAME}.")
        absence = moment.absences[self.state.turn] if moment.absences else None
        if moment.playing or moment.outcome.is_final or not absence:
            return None
        if absence == "away":
            return join("Waiting for ", self.name, ", who is away.")
        has_a_host = moment.host_title == "host" and not moment.in_charge
        return join(
            "Nobody plays ", self.name, " yet.", " The host can go on without." * has_a_host
        )
