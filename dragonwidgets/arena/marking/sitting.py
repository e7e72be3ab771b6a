"""One entrant's games against the panel, from its loading to its mark."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dragonwidgets.arena.hand_ins.hand_in import HandIn, Note
from dragonwidgets.arena.marking.luck import Roll, Score, score_of, weigh_rolls
from dragonwidgets.batch.plain import Player
from dragonwidgets.batch.runner import Fixtures, play
from dragonwidgets.chances.evaluator import expert_for, outcomes, player_of, quick_model
from dragonwidgets.engine.errors import BotError, IllegalActionError
from dragonwidgets.engine.state import Move, Rules, State, opening
from dragonwidgets.players.asking import USED_THE_COACH, coach_calls
from dragonwidgets.players.printing import FirstLines
from dragonwidgets.players.seats import Seat
from dragonwidgets.rulebook.pasting import to_repeat
from dragonwidgets.slow import Report

if TYPE_CHECKING:
    from dragonwidgets.arena.hand_ins.running.entrants import Limits

COSTLIEST = 3

_GAMES_AT_ONCE = 50  # whose rolls are kept, to be weighed in one batch
_MOST_KINDS = 10  # of fault
_SHORTLIST = 30  # choices that look costly at first sight


class Terms(NamedTuple):
    """What is the same for every entrant. A round is a game against each rival from each seat."""

    rules: Rules
    panel: tuple[Seat, ...]
    rounds: int
    seed: int
    limits: "Limits | None" = None

    @property
    def games(self) -> int:
        return self.rounds * len(self.panel) * self.rules.players

    def fixtures(self) -> tuple[Fixtures, NDArray[np.intp]]:
        """Gives the games, and the entrant's seat in each. It is player 0, before the panel."""
        numbers, players = np.arange(self.games), self.rules.players
        seats, rivals = numbers % players, 1 + numbers // players % len(self.panel)
        seating = np.where(seats == np.arange(players)[:, None], 0, rivals).astype(np.uint8)
        games = Fixtures(opening(self.rules), self.seed, range(self.games), seating, "forfeit")
        return games._replace(purpose="marking", secret=True, printed=FirstLines()), seats


class Choice(NamedTuple):
    loss: float
    state: State
    played: Move
    best: Move


class Fault(NamedTuple):
    games: int  # that it cost
    words: str
    to_repeat: str


class Mark(NamedTuple):
    name: str
    id: str = ""
    file: str = ""
    notes: Sequence[Note] = ()
    score: Score | None = None
    games: int = 0  # that the score rests on
    faults: Sequence[Fault] = ()  # one of each kind
    forfeits: int = 0
    costliest: Sequence[Choice] = ()

    @property
    def status(self) -> Literal["ok", "check", "failed"]:
        if self.score is None:
            return "failed"
        return "check" if self.forfeits or any(note.check for note in self.notes) else "ok"


class _Sitting:
    def __init__(self, player: Player, terms: Terms, is_too_slow: Callable[[], bool]) -> None:
        self._is_too_slow = is_too_slow
        self._player, self._terms, self._expert = player, terms, expert_for(terms.rules)
        self._rolls: list[Roll] = []
        self._forfeited: list[int] = []  # among those rolls
        self._first: dict[str, tuple[str, str]] = {}
        self._counts = Counter[str]()
        self._shortlist: list[tuple[float, State, Move]] = []
        self.coached = False

    def sit(self, mark: Mark, report: Report) -> Mark:
        terms = self._terms
        whole, seats = terms.fixtures()
        table = [self._player._replace(choose=self._choose), *map(player_of, terms.panel)]
        won, luck = np.zeros((2, terms.games))
        a_round, played = terms.games // terms.rounds, 0

        def enough(more: int) -> bool:
            """A bot that is too slow plays its round out, so that all seats count alike."""
            return self._is_too_slow() and not (played + more) % a_round

        while played < terms.games and not enough(0):
            part = slice(played, played + _GAMES_AT_ONCE)
            self._rolls, self._forfeited = [], []

            def report_games(share: float, part: slice = part) -> None:
                report((part.start + share * len(seats[part])) / terms.games)

            results = play(whole.part(part), table, report_games, self._rolls.append, enough=enough)
            if of_the_panel := results.faults.first.keys() - {self._player.name}:
                raise BotError(results.faults.first[of_the_panel.pop()])
            won[part] = results.winners == seats[part]
            luck[part] = self._weigh(results.rolls, seats[part])
            played += int(np.count_nonzero(results.rolls))
        shape = -1, len(terms.panel), terms.rules.players
        cut_short = f"It was too slow so often that only its first {played:,} games were played."
        return mark._replace(
            notes=[Note(cut_short)] if played < terms.games else [],
            score=score_of(won[:played].reshape(shape), luck[:played].reshape(shape)),
            games=played,
            faults=[Fault(self._counts[kind], *first) for kind, first in self._first.items()],
            forfeits=self._counts.total(),
            costliest=self._costliest(),
        )

    def _choose(self, state: State, moves: tuple[Move, ...], luck: float) -> Move:
        calls = coach_calls.count
        try:
            return self._player.choose(state, moves, luck)
        except BotError as error:
            self._forfeited.append(len(self._rolls))
            kind = re.sub(r"(?<!line )\b[\d.]+", "", str(error))
            if kind not in self._first and len(self._first) < _MOST_KINDS:
                self._first[kind] = str(error), to_repeat(state)
            self._counts[kind] += 1
            raise
        finally:
            self.coached |= coach_calls.count != calls

    def _weigh(self, lengths: NDArray[np.int32], seats: NDArray[np.intp]) -> NDArray[Any]:
        """Works out each game's luck. It also notes the choices that look costly."""
        games = np.repeat(np.arange(len(lengths)), lengths)
        luck, loss = weigh_rolls(quick_model(self._expert), self._rolls, seats[games])
        for roll in self._forfeited:  # no later roll could change that result
            luck[roll + 1 : np.searchsorted(games, games[roll], "right")] = 0
        own = [
            state.turn == seat and bool(move)
            for (state, move), seat in zip(self._rolls, seats[games].tolist(), strict=True)
        ]
        for roll in np.argsort(-loss * own, kind="stable")[:_SHORTLIST].tolist():
            state, move = self._rolls[roll]
            if own[roll] and move and loss[roll] > 0:
                self._shortlist.append((loss[roll], state, move))
        self._shortlist = sorted(self._shortlist, key=lambda each: -each[0])[:_SHORTLIST]
        return np.bincount(games, luck, len(lengths))

    def _costliest(self) -> list[Choice]:
        """Picks the costliest choices, as the coach's advice values them."""
        if not self._shortlist:
            return []
        found, choices = outcomes(self._expert, [state for _, state, _ in self._shortlist]), {}
        for (_, state, played), after in zip(self._shortlist, found, strict=True):
            chances = {move: float(row[state.turn]) for move, row in after.items() if move}
            best = next(iter(chances))
            loss = chances[best] - next(c for m, c in chances.items() if m.start == played.start)
            # One position is shown once, whichever tokens or seats stand in it.
            places = frozenset(tuple(sorted(row)) for row in state.positions)
            choices[places, state.die] = Choice(loss, state, played, best)
        costly = [choice for choice in choices.values() if choice.loss > 0]
        return sorted(costly, key=lambda choice: -choice.loss)[:COSTLIEST]


def _sit(sitting: _Sitting, mark: Mark, report: Report) -> Mark:
    try:
        return sitting.sit(mark, report)
    except IllegalActionError as error:  # its way of playing never ends a game
        return mark._replace(notes=[Note(str(error))])


def _mark_function(seat: Seat, terms: Terms, report: Report) -> Mark:
    sitting = _Sitting(player := player_of(seat), terms, is_too_slow=lambda: False)
    mark = _sit(sitting, Mark(seat.name), report)
    if sitting.coached and not player.policy:  # an evaluator that plays as itself hides nothing
        return mark._replace(notes=[*mark.notes, Note(USED_THE_COACH)])
    return mark


def _mark_hand_in(hand_in: HandIn, terms: Terms, report: Report) -> Mark:
    from dragonwidgets.arena.hand_ins.running.entrants import StoppedError, watched

    assert terms.limits is not None
    mark = Mark(hand_in.name, file=hand_in.main)
    with watched([hand_in], terms.limits) as (entrant,):
        try:
            entrant.load()
            sitting = _Sitting(entrant.player(terms.rules), terms, lambda: entrant.is_too_slow)
            mark = _sit(sitting, mark, report)
        except StoppedError as error:
            mark = mark._replace(notes=[Note(words) for words in error.args[1:] if words])
    return mark._replace(notes=[*entrant.notes(), *mark.notes])


def mark_one(entrant: Seat | HandIn, terms: Terms, report: Report = lambda share: None) -> Mark:
    """Marks a bot on how it runs. A hand-in's id, and the notes on its reading, are not added."""
    if isinstance(entrant, Seat):
        return _mark_function(entrant, terms, report)
    return _mark_hand_in(entrant, terms, report)
