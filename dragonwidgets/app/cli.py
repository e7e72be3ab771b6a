"""The `dragonwidgets` command."""

import argparse
import io
import os
import re
import signal
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from dragonwidgets.engine.errors import DragonError
from dragonwidgets.rulebook.house_rules import HouseRules


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 1 up")
    return int(text)


def _base_url(text: str) -> str:
    if not re.fullmatch(r"[\w./@%~-]*", text, re.ASCII):
        raise argparse.ArgumentTypeError(f"{text!r} is not a path such as /games/")
    return "/" + "".join(f"{part}/" for part in text.split("/") if part)


def _new_file(text: str) -> Path:
    """Checked now, and not after minutes of play."""
    path = Path(text).expanduser()
    if path.is_dir() or not os.access(path.parent, os.W_OK):
        raise argparse.ArgumentTypeError(f"{text!r} is not a file in a folder that can be written")
    return path


def _mark(options: argparse.Namespace) -> None:
    from dragonwidgets.arena.tournament import tournament
    from dragonwidgets.rulebook.game import Game

    name, tokens = options.game, options.tokens
    game = Game.load(name) if name.lower().endswith(".toml") else name
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the entrants are ended
    try:
        result = tournament(
            options.folder,
            options.games,
            game=game,
            seed=options.seed,
            move_seconds=options.move_seconds,
            **(HouseRules(tokens=tokens) if tokens else HouseRules()),
        )
    except KeyboardInterrupt:
        print("dragonwidgets: interrupted. Every bot has been stopped.", file=sys.stderr)
        sys.exit(130)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        print(result, f"Seed {result.seed}.", sep="\n")
    finally:  # also if the output goes to a pipe that has closed
        if options.csv:
            result.to_csv(options.csv)
        if options.html:
            result.to_html(options.html)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="dragonwidgets",
        description="Dice race games in your browser. With no command, it serves them.",
    )
    parser.add_argument("--version", action="version", version=version("dragonwidgets"))
    commands = parser.add_subparsers(dest="command")
    serve = commands.add_parser("serve", help="serve the games and open them in the browser")
    serve.add_argument("--host", default="127.0.0.1", help="address to listen on (%(default)s)")
    serve.add_argument("--data", type=Path, help="where matches are kept (your data folder)")
    serve.add_argument(
        "--max-players", type=_count, default=300, help="most boards open at once (%(default)s)"
    )
    serve.add_argument("--token", default="", help="a password that every visitor needs")
    serve.add_argument("--base-url", type=_base_url, default="/", help="path to serve under (/)")
    lab = commands.add_parser("lab", help="open JupyterLab on your own copy of the notebooks")
    lab.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=Path("dragonwidgets-notebooks"),
        help="where the copy is kept (%(default)s); files that are there are never overwritten",
    )
    lab.add_argument(
        "--no-solutions", action="store_true", help="copy the lessons without their solutions"
    )
    lab.add_argument("--copy-only", action="store_true", help="make the copy, and start nothing")
    marking = commands.add_parser(
        "tournament",
        help="mark a folder of bots",
        epilog="Each file runs in a process of its own, with all your rights. That guards "
        "against accidents, not malice.",
    )
    marking.add_argument("folder", type=Path, help="NAME.py and NAME.ipynb files, each with bot()")
    marking.add_argument("--game", default="royal-race", help="a name or a game file (%(default)s)")
    marking.add_argument("--tokens", type=_count, help="for each player (the game's own number)")
    marking.add_argument("--games", type=_count, default=2_000, help="in all (%(default)s)")
    marking.add_argument("--move-seconds", type=float, help="the most for one move (0.1)")
    marking.add_argument("--seed", type=int, help="repeats a result")
    marking.add_argument("--csv", type=_new_file, help="write the marks to this file")
    marking.add_argument("--html", type=_new_file, help="write them to this web page")
    for command in (serve, lab):
        command.add_argument("--port", type=_port, help="port to listen on (the first free one)")
        command.add_argument("--no-browser", action="store_true", help="do not open a browser")
    return parser


def main(argv: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "serve")
    options = _parser().parse_args(words)
    try:
        # Each command imports a whole server, so only the chosen one is loaded.
        if options.command == "tournament":
            _mark(options)
        elif options.command == "lab":
            from dragonwidgets.app.lab import copy_notebooks, open_lab

            copy_notebooks(options.folder, solutions=not options.no_solutions)
            if not options.copy_only:
                open_lab(options.folder, options.port, browser=not options.no_browser)
        else:
            from dragonwidgets.app.server import open_site, serve

            site = open_site(options.host, options.token, options.data, options.max_players)
            serve(*site, options.port, options.base_url, browser=not options.no_browser)
    except (DragonError, OSError) as error:
        sys.exit(f"dragonwidgets: {error}")
