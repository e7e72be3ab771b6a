"""Bots against each other, with every bot in every seat equally often."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from os import PathLike
from typing import Unpack

from dragonwidgets.arena.executors import check_executor, lineup_of, run
from dragonwidgets.arena.hand_ins.submissions import read_folder
from dragonwidgets.arena.results import Losses, Tournament
from dragonwidgets.arena.schedule import round_robin
from dragonwidgets.batch.plain import OnFault
from dragonwidgets.batch.runner import Fixtures
from dragonwidgets.chances.evaluator import player_of
from dragonwidgets.engine.errors import OptionError, check_names, flag, number, quote, whole_number
from dragonwidgets.engine.limits import MAX_GAMES, seed_or_fresh
from dragonwidgets.engine.state import opening
from dragonwidgets.players.builtin import Bot
from dragonwidgets.players.seats import bot_seat, read_sides
from dragonwidgets.rulebook.game import Game
from dragonwidgets.rulebook.house_rules import HOUSE_RULES, HouseRules
from dragonwidgets.rulebook.making import make_rules
from dragonwidgets.rulebook.presets import find_game

MAX_ENTRANTS = 200
USUAL_MOVE_SECONDS = 0.1

_OPTIONS = ("games", "game", "sides", "seed", "executor", "forfeit", "move_seconds", *HOUSE_RULES)


def tournament(
    bots: Mapping[str, str | Bot] | str | PathLike[str],
    games: int = 2_000,
    *,
    game: str | Game = "royal-race",
    sides: Iterable[int] | None = None,
    seed: int | None = None,
    executor: Executor | None = None,
    forfeit: bool = True,
    move_seconds: float | None = None,
    **house_rules: Unpack[HouseRules],
) -> Tournament:
    """Find out which bot is best, with each in each seat equally often.

    bots          2 to 200 entrants by name, such as {"mine": my_bot, "rival": "hunter"}; or a
                  folder of NAME.py and NAME.ipynb files, each with a function called `bot`
    games         how many games are played in all, rounded to whole rounds
    game          a Game or its name, as for `Match`
    sides         the colours in play, such as [0, 2]; otherwise each table is as full as it can be
    seed          a whole number that repeats the result, also for bots that use random or np.random
    executor      a concurrent.futures executor, to share out the work
    forfeit       a bot that raises, or returns anything but one of its moves, loses that game.
                  With False, a random move is played for it instead.
    move_seconds  how long a file may take over a move: 0.1 unless you say otherwise

    Any other keyword is a house rule: see `help(dw.HouseRules)`.

    Everybody meets everybody, and each table plays the same dice once from each seat. Each file
    runs in a process of its own, and is stopped if it does not load, loops, exits, eats memory or
    is too slow. That guards against accidents, not malice: the code runs with all your rights.

    Returns a Tournament, with `win_rate`, `intervals`, `loss`, `faults`, `plot()` and `to_csv()`.
    Raises OptionError for a bad option, and IllegalActionError if a game does not end.
    """
    spec = find_game(game)
    colours = None if sides is None else read_sides(spec, sides)
    check_names(house_rules, _OPTIONS)
    check_executor(executor)
    hand_ins = read_folder(bots) if isinstance(bots, str | PathLike) else None
    count = len(hand_ins.submissions) if hand_ins else len(bots) if isinstance(bots, Mapping) else 0
    if hand_ins and not 2 <= count <= MAX_ENTRANTS:
        raise OptionError(
            f"A tournament takes 2 to {MAX_ENTRANTS} entrants, as .py or .ipynb files, but "
            f"{quote(str(bots))} has {count}."
        )
    if not 2 <= count <= MAX_ENTRANTS:
        raise OptionError(f"bots must map 2 to {MAX_ENTRANTS} names to bots, not {quote(bots)}.")
    if colours and len(colours) > count:
        raise OptionError(f"There are {count} entrants but {len(colours)} sides.")
    total, its_seed = whole_number("games", games, count, MAX_GAMES), seed_or_fresh(seed)
    on_fault: OnFault = "forfeit" if flag("forfeit", forfeit) else "random"

    def schedule(entrants: int) -> Fixtures:
        fullest = spec.usual_sides(max(2, min(len(spec.sides), entrants)))
        rules = make_rules(spec, colours or fullest, house_rules)
        seating, numbers = round_robin(entrants, rules.players, total, its_seed)
        return Fixtures(opening(rules), its_seed, numbers, seating, on_fault)

    if hand_ins:
        from dragonwidgets.arena.hand_ins.contest import hold_contest  # only files need psutil

        seconds = USUAL_MOVE_SECONDS if move_seconds is None else move_seconds
        return hold_contest(
            hand_ins, schedule, number("move_seconds", seconds, 0.001, 60), executor
        )
    if move_seconds is not None:
        raise OptionError(
            "move_seconds is for a folder: a function runs here, and cannot be stopped."
        )
    assert isinstance(bots, Mapping)
    # By name, as a folder's are, so that the order in which they are given changes nothing.
    seats = sorted((bot_seat(name, bot) for name, bot in bots.items()), key=lambda seat: seat.name)
    fixtures = schedule(count)
    rules = fixtures.start.rules
    results = run(fixtures, lineup_of(rules, seats), executor)
    losses = Losses(rules, its_seed, [player_of(seat) for seat in seats])
    return Tournament([seat.name for seat in seats], fixtures, results, losses)
