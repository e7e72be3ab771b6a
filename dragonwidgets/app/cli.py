"""The `dragonwidgets` command."""

import argparse
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from dragonwidgets.engine.errors import DragonError
from dragonwidgets.version import __version__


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


def _add_marking(commands: Any) -> None:
    mark = commands.add_parser("mark", help="mark each bot against a fixed panel")
    contest = commands.add_parser("tournament", help="let a class's bots play each other")
    mark.add_argument("path", type=Path, help="a course site's zip or folder, or your own file")
    contest.add_argument("path", type=Path, help="a course site's zip or folder")
    mark.add_argument("--against", nargs="+", metavar="BOT", help="the panel (hunter furthest)")
    mark.add_argument("--games", type=_count, help="for each bot (1200)")
    contest.add_argument("--games", type=_count, help="in all (2000)")
    mark.add_argument("--seed", type=int, help="picks the dice (0)")
    contest.add_argument("--seed", type=int, help="repeats a result")
    mark.add_argument("--players", type=_count, help="at a table (the game's own number)")
    mark.add_argument("--jobs", type=_count, help="marked at once (one a core, up to 8)")
    mark.add_argument("--afresh", action="store_true", help="use no mark of an earlier run")
    for command in (mark, contest):
        add = command.add_argument
        add("--layout", help="plain, or a course site's name (found from the names)")
        add("--game", default="royal-race", help="a name or a game file (%(default)s)")
        add("--tokens", type=_count, help="for each player (the game's own number)")
        add("--move-seconds", type=float, help="processor time for one move (0.1)")
        add("--load-seconds", type=float, help="processor time to run a whole file (120)")
        add("--unconfined", action="store_true", help="run the files with all your rights")
        add("--csv", type=Path, metavar="FILE", help="write the results to this file")
        add("--html", type=Path, metavar="FILE", help="write them to this web page")
    mark.add_argument("--feedback", type=Path, metavar="FOLDER", help="write each student a page")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="dragonwidgets",
        description="Dice race games in your browser. With no command, it serves them.",
    )
    parser.add_argument("--version", action="version", version=__version__)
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
    export = commands.add_parser(
        "export",
        help="write the games as a site that needs no server",
        usage="%(prog)s FOLDER [--game FILE ...] [--pyodide PATH]",
    )
    export.add_argument("folder", type=Path, help="a new or empty folder, or an earlier export")
    export.add_argument(
        "--game",
        type=Path,
        nargs="+",
        action="extend",
        default=[],
        metavar="FILE",
        help="a game file of your own, to add to the gallery",
    )
    export.add_argument("--pyodide", type=Path, metavar="PATH", help="a copy of Pyodide to use")
    _add_marking(commands)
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
        if options.command in ("mark", "tournament"):
            from dragonwidgets.app.marking import run_command

            run_command(options)
        elif options.command == "export":
            from dragonwidgets.app.site.export import export

            export(options.folder, options.game, options.pyodide)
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
