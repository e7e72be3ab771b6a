"""Bots against each other, with every bot in every seat equally often."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from numbers import Real
from os import PathLike
from typing import Unpack

import numpy as np

from dragonwidgets.analysis import jobs
from dragonwidgets.analysis.playouts import Conduct
from dragonwidgets.analysis.policies import policy_of
from dragonwidgets.analysis.seatings import seat_entrants
from dragonwidgets.bots.builtin import Bot
from dragonwidgets.classroom.fixtures import play_functions
from dragonwidgets.classroom.lockstep import Fixtures
from dragonwidgets.classroom.marking import Marking
from dragonwidgets.classroom.results import EXAM_CHOICES, Losses, Standings, Tournament
from dragonwidgets.classroom.schedule import round_robin
from dragonwidgets.classroom.submissions import read_folder
from dragonwidgets.coach.evaluator import exam_by
from dragonwidgets.coach.experts import to_hand
from dragonwidgets.engine.errors import OptionError, flag, quote, whole_number
from dragonwidgets.engine.state import Rules
from dragonwidgets.play.dice import seed_or_fresh
from dragonwidgets.play.game import Game
from dragonwidgets.play.house_rules import check_names, make_rules
from dragonwidgets.play.options import HOUSE_RULES, HouseRules
from dragonwidgets.play.presets import find_game
from dragonwidgets.play.seats import Seat, check_name, make_seat, read_sides

MAX_ENTRANTS = 200
USUAL_MOVE_SECONDS = 0.1

_OPTIONS = ("games", "game", "sides", "seed", "executor", "forfeit", "move_seconds", *HOUSE_RULES)


def entrant(name: object, bot: object) -> Seat:
    name = check_name(name)
    try:
        seat = make_seat(name, bot)
    except OptionError as error:
        raise OptionError(f"The entrant {quote(name)} cannot play. {error}") from None
    if seat.is_human:
        raise OptionError(f'The entrant {quote(name)} is no bot: a tournament has no "human" seat.')
    return seat


def _losses(rules: Rules, seats: Sequence[Seat], seed: int) -> Losses:
    if rules.tokens == 1:
        return Losses({}, "")
    coach = to_hand(rules, None)
    exam = exam_by(coach, EXAM_CHOICES, seed)
    answers = {s.name: exam.answers(s.bot or s.player, Conduct(forgiving=True)) for s in seats}
    return Losses({name: exam.marks(tokens) for name, tokens in answers.items()}, coach.basis)


def _play_forgiving(
    rules: Rules, seats: tuple[Seat, ...], games: int, seed: int, executor: Executor | None
) -> Standings:
    seating = seat_entrants(len(seats), rules.players, games, seed)
    whole = jobs.Job(rules, seats, seed, range(games), forgiving=True)
    # The games between built-in bots alone are batched, whoever else has entered.
    custom = np.array([policy_of(seat) is None for seat in seats])[seating].any(axis=0)
    groups = [np.flatnonzero(custom == kind).astype(np.uint32) for kind in (True, False)]
    outcome = jobs.run((whole._replace(games=g, seating=seating[:, g]) for g in groups), executor)
    winners = seating[outcome.winners, np.concatenate(groups)]
    return Standings(rules, [s.name for s in seats], seed, seating, winners, outcome.conduct, False)


def _play_strictly(
    rules: Rules, seats: tuple[Seat, ...], games: int, seed: int, executor: Executor | None
) -> Standings:
    names = tuple(seat.name for seat in seats)
    seating, dice = round_robin(len(seats), rules.players, games, seed)
    whole = Fixtures(rules, names, seed, seating, dice, True)
    winners, conduct, _ = play_functions(whole, seats, executor, forgiving=True)
    for doubt in conduct.doubts.values():
        warnings.warn(doubt, stacklevel=3)
    return Standings(rules, names, seed, seating, winners, conduct, True)


def _check_seconds(seconds: object) -> float:
    if (
        isinstance(seconds, bool)
        or not isinstance(seconds, Real)
        or not 0.001 <= float(seconds) <= 60
    ):
        raise OptionError(f"move_seconds must be a number from 0.001 to 60, not {quote(seconds)}.")
    return float(seconds)


def _tables(
    game: str | Game, sides: Iterable[int] | None, house_rules: Mapping[str, object]
) -> Callable[[int], Rules]:
    """The rules for a number of entrants."""
    design = find_game(game)
    colours = None if sides is None else read_sides(design, sides)

    def rules_for(entrants: int) -> Rules:
        full = design.usual_sides(max(2, min(len(design.sides), entrants)))
        return make_rules(design, colours or full, house_rules)

    return rules_for


def tournament(
    bots: Mapping[str, str | Bot] | str | PathLike[str],
    games: int = 2_000,
    *,
    game: str | Game = "royal-race",
    sides: Iterable[int] | None = None,
    seed: int | None = None,
    executor: Executor | None = None,
    forfeit: bool | None = None,
    move_seconds: float | None = None,
    **house_rules: Unpack[HouseRules],
) -> Tournament:
    """Find out which bot is best, with each in each seat equally often.

    bots          2 to 200 entrants by name, such as {"mine": my_bot, "rival": "hunter"}; or a
                  folder of NAME.py and NAME.ipynb files, each with a function called `bot`
    games         how many games are played in all
    game          a Game or its name, as for `Match`
    sides         the colours in play, such as [0, 2]; otherwise each table is as full as it can be
    seed          a whole number that repeats the result, also for bots that use random or np.random
    executor      a concurrent.futures executor, to share out the work
    forfeit       whether a bot that raises, or returns an illegal move, loses that game. Otherwise
                  a random move is played for it. Files forfeit by default, and functions do not.
    move_seconds  how long a file may take over a move: 0.1 unless you say otherwise

    Any other keyword is a house rule: see `help(dw.HouseRules)`.

    With files or with `forfeit=True`, everybody meets everybody, on the same dice from each seat,
    and `games` is rounded to whole rounds of that. Each file runs in a process of its own, and is
    stopped if it does not load, loops, exits, eats memory or is too slow. That guards against
    accidents, not malice: the code runs with all your rights.

    Returns a Tournament, with `win_rate`, `intervals`, `loss`, `faults`, `plot()` and `to_csv()`.
    Raises OptionError for a bad option, and IllegalActionError if a game does not end.
    """
    rules_for = _tables(game, sides, house_rules)
    check_names(house_rules, _OPTIONS)
    jobs.check_executor(executor)
    handed = read_folder(bots) if isinstance(bots, str | PathLike) else None
    count = len(handed.submissions) if handed else len(bots) if isinstance(bots, Mapping) else 0
    if handed and not 2 <= count <= MAX_ENTRANTS:
        raise OptionError(
            f"A tournament takes 2 to {MAX_ENTRANTS} entrants, as .py or .ipynb files, but "
            f"{quote(str(bots))} has {count}."
        )
    if not 2 <= count <= MAX_ENTRANTS:
        raise OptionError(f"bots must map 2 to {MAX_ENTRANTS} names to bots, not {quote(bots)}.")
    games, seed = whole_number("games", games, count, jobs.MAX_GAMES), seed_or_fresh(seed)
    strict = handed is not None if forfeit is None else flag("forfeit", forfeit)
    if (rules := rules_for(count)).players > count:
        raise OptionError(f"There are {count} entrants but {rules.players} sides.")
    if handed:
        seconds = _check_seconds(USUAL_MOVE_SECONDS if move_seconds is None else move_seconds)
        return Marking(handed, rules_for, seconds, seed).run(games, strict, executor)
    if move_seconds is not None:
        raise OptionError(
            "move_seconds is for a folder: a function runs here, and cannot be stopped."
        )
    assert isinstance(bots, Mapping)
    seats = tuple(entrant(name, bot) for name, bot in bots.items())
    standings = (_play_strictly if strict else _play_forgiving)(rules, seats, games, seed, executor)
    return Tournament(standings, partial(_losses, rules, seats, seed))
