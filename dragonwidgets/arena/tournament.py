"""Bots against each other, with every bot in every seat equally often."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from os import PathLike
from typing import Unpack

from dragonwidgets.arena.executors import check_executor, lineup_of, run
from dragonwidgets.arena.hand_ins.reading.download import read_hand_ins
from dragonwidgets.arena.results import Losses, Tournament
from dragonwidgets.arena.schedule import round_robin
from dragonwidgets.batch.plain import OnFault
from dragonwidgets.batch.runner import Fixtures
from dragonwidgets.chances.evaluator import player_of
from dragonwidgets.engine.errors import OptionError, check_names, flag, quote, whole_number
from dragonwidgets.engine.limits import MAX_GAMES, seed_or_fresh
from dragonwidgets.engine.state import opening
from dragonwidgets.players.builtin import Bot
from dragonwidgets.players.seats import bot_seat, sides_in_play
from dragonwidgets.report.progress import say
from dragonwidgets.rulebook.game import Game
from dragonwidgets.rulebook.house_rules import RULE_OPTIONS, HouseRules
from dragonwidgets.rulebook.making import new_rules
from dragonwidgets.rulebook.presets import find_game
from dragonwidgets.work.pyodide import need_processes

MAX_ENTRANTS = 200

_OPTIONS = ("games", "game", "players", "sides", "seed", "executor", "forfeit", *RULE_OPTIONS)
_FOR_FILES = ("move_seconds", "load_seconds", "unconfined", "layout")


def tournament(
    bots: Mapping[str, str | Bot] | str | PathLike[str],
    games: int = 2_000,
    *,
    game: str | Game = "royal-race",
    players: int | None = None,
    sides: Iterable[int] | None = None,
    seed: int | None = None,
    executor: Executor | None = None,
    forfeit: bool = True,
    move_seconds: float | None = None,
    load_seconds: float | None = None,
    unconfined: bool = False,
    layout: str | None = None,
    **house_rules: Unpack[HouseRules],
) -> Tournament:
    """Find out which bot is best, with each in each seat equally often.

    bots          2 to 200 entrants by name, such as {"mine": my_bot, "rival": "hunter"}; or a
                  folder or a zip of hand-ins, which are read and run as by `mark`
    games         how many games are played in all, rounded to whole rounds
    game          a Game or its name, as for `Match`
    players       how many sit at a table; without this or `sides`, it is as full as it can be
    sides         the colours in play, such as [0, 2]
    seed          a whole number that repeats the result, also for bots that use random or np.random
    executor      a concurrent.futures executor, to share out the work
    forfeit       a bot that raises, or returns anything but one of its moves, loses that game.
                  With False, a random move is played for it instead.

    `move_seconds`, `load_seconds`, `unconfined` and `layout` are those of `mark`. Any other keyword
    is a house rule: see `help(dw.HouseRules)`.

    Everybody meets everybody, and each table plays the same dice once from each seat. A result
    depends on who else has entered: for marks, use `mark`.

    Returns a Tournament, with `win_rate`, `intervals`, `loss`, `faults`, `plot()` and `to_csv()`.
    Raises OptionError for a bad option, and IllegalActionError if a game does not end.
    """
    spec = find_game(game)
    colours = None if players is None and sides is None else sides_in_play(spec, players, sides)
    check_names(house_rules, (*_OPTIONS, *_FOR_FILES))
    check_executor(executor)
    total, its_seed = whole_number("games", games, 2, MAX_GAMES), seed_or_fresh(seed)
    on_fault: OnFault = "forfeit" if flag("forfeit", forfeit) else "random"

    def check_count(count: int) -> None:
        if not 2 <= count <= MAX_ENTRANTS:
            raise OptionError(
                f"A tournament takes 2 to {MAX_ENTRANTS} entrants, as a folder, a zip, or names "
                f"mapped to bots, but {quote(bots)} has {count}."
            )
        if colours and len(colours) > count:
            raise OptionError(f"There are {count} entrants but {len(colours)} sides.")

    def schedule(entrants: int) -> Fixtures:
        fullest = spec.usual_sides(max(2, min(len(spec.sides), entrants)))
        rules = new_rules(spec, colours or fullest, house_rules)
        seating, numbers = round_robin(entrants, rules.players, total, its_seed)
        return Fixtures(opening(rules), its_seed, numbers, seating, on_fault, secret=True)

    if isinstance(bots, str | PathLike):
        need_processes("A tournament of files")
        from dragonwidgets.arena.contest import hold_contest
        from dragonwidgets.arena.hand_ins.running.entrants import limits_for

        with read_hand_ins(bots, layout) as hand_ins:
            check_count(len(hand_ins.students))
            schedule(len(hand_ins.students))  # refuses bad rules before any file is run
            limits = limits_for(hand_ins, move_seconds, load_seconds, unconfined)
            for remark in hand_ins.remarks:
                say(remark)
            return hold_contest(hand_ins, schedule, limits, executor)
    check_count(len(bots) if isinstance(bots, Mapping) else 0)
    if move_seconds is not None or load_seconds is not None:
        raise OptionError("Time limits are for files: a function cannot be stopped.")
    # By name, as a folder's are, so that the order in which they are given changes nothing.
    seats = sorted((bot_seat(name, bot) for name, bot in bots.items()), key=lambda seat: seat.name)
    fixtures = schedule(len(seats))
    rules = fixtures.start.rules
    results = run(fixtures, lineup_of(rules, seats), executor)
    losses = Losses(rules, its_seed, [player_of(seat) for seat in seats])
    return Tournament([seat.name for seat in seats], fixtures, results, losses)
