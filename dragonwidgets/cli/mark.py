"""`dragonwidgets mark` and `dragonwidgets tournament`, which lose neither results nor files."""

import argparse
import io
import os
import signal
import sys
from pathlib import Path
from typing import Any

import dragonwidgets as dw
from dragonwidgets.cli.options import count
from dragonwidgets.cli.outputs import check_outputs, save, tell
from dragonwidgets.engine.errors import MachineError
from dragonwidgets.report.pages import provenance
from dragonwidgets.rulebook.game import Game

_WRITERS = {"csv": "to_csv", "html": "to_html", "feedback": "feedback"}
_PASSED_ON = (
    "games",
    "seed",
    "tokens",
    "players",
    "move_seconds",
    "load_seconds",
    "unconfined",
    "layout",
    "afresh",
)
_ENDINGS = ("SIGINT", "SIGTERM", "SIGHUP")
_MOST_JOBS = 8  # unless more are asked for: each may hold a gigabyte


def add_to(commands: Any) -> None:
    mark = commands.add_parser("mark", help="mark each bot against a fixed panel")
    contest = commands.add_parser("tournament", help="let a class's bots play each other")
    mark.add_argument("path", type=Path, help="a course site's zip or folder, or your own file")
    contest.add_argument("path", type=Path, help="a course site's zip or folder")
    mark.add_argument("--against", nargs="+", metavar="BOT", help="the panel (hunter furthest)")
    mark.add_argument("--games", type=count, help="for each bot (1200)")
    contest.add_argument("--games", type=count, help="in all (2000)")
    mark.add_argument("--seed", type=int, help="picks the dice (0)")
    contest.add_argument("--seed", type=int, help="repeats a result")
    mark.add_argument("--jobs", type=count, help="marked at once (one a core, up to 8)")
    mark.add_argument("--afresh", action="store_true", help="use no mark of an earlier run")
    for command in (mark, contest):
        command.set_defaults(run=_run)
        add = command.add_argument
        add("--layout", help="plain, or a course site's name (found from the names)")
        add("--game", default="royal-race", help="a name or a game file (%(default)s)")
        add("--players", type=count, help="at a table (the game's own number)")
        add("--tokens", type=count, help="for each player (the game's own number)")
        add("--move-seconds", type=float, help="processor time for one move (0.1)")
        add("--load-seconds", type=float, help="processor time to run a whole file (120)")
        add("--unconfined", action="store_true", help="run the files with all your rights")
        add("--csv", type=Path, metavar="FILE", help="write the results to this file")
        add("--html", type=Path, metavar="FILE", help="write them to this web page")
    mark.add_argument("--feedback", type=Path, metavar="FOLDER", help="write each student a page")


def _interrupt_once(number: int, _frame: object) -> None:
    """Raises KeyboardInterrupt, and lets no second Ctrl+C cut the sweeping up short."""
    signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


def _run(options: argparse.Namespace) -> None:
    given = {name: value for name, value in vars(options).items() if value is not None}
    outputs = {name: given[name].expanduser().resolve() for name in _WRITERS if name in given}
    check_outputs(outputs, options.path.expanduser().resolve(), options.game)
    arguments: dict[str, Any] = {name: given[name] for name in _PASSED_ON if name in given}
    is_a_file = options.game.lower().endswith(".toml")
    arguments["game"] = Game.load(options.game) if is_a_file else options.game
    if options.command == "mark":
        arguments["jobs"] = options.jobs or min(_MOST_JOBS, os.cpu_count() or 1)
        if options.against:
            arguments["against"] = " ".join(options.against).replace(",", " ").split()
    for name in _ENDINGS:  # so that it says what is kept, and sweeps up first
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), _interrupt_once)
    try:
        result = (dw.mark if options.command == "mark" else dw.tournament)(
            options.path, **arguments
        )
    except (KeyboardInterrupt, MachineError) as error:
        interrupted = isinstance(error, KeyboardInterrupt)
        why = "interrupted. Every bot has been stopped." if interrupted else str(error)
        unwritten = ["No results were written."] if outputs else []
        tell(" ".join([why, *unwritten, *getattr(error, "__notes__", ())]))
        sys.exit(130 if interrupted else 1)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        # A student's words could hold a terminal's control codes.
        text = "".join(c if c.isprintable() or c == "\n" else " " for c in repr(result))
        ending = [provenance(result.seed)] if options.command == "tournament" else []
        print(text, *ending, sep="\n", flush=True)
    finally:  # also if the output goes to a pipe that has closed
        for name, path in outputs.items():
            save(getattr(result, _WRITERS[name]), path)
