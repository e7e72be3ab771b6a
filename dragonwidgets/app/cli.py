"""The `dragonwidgets` command."""

import argparse
import re
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from dragonwidgets.engine.errors import DragonError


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
        if options.command == "lab":
            from dragonwidgets.app.lab import open_lab

            open_lab(options.folder, options.port, browser=not options.no_browser)
        else:
            from dragonwidgets.app.server import serve
            from dragonwidgets.app.web.site import Site

            site = Site(options.host, options.token, options.data, options.max_players)
            serve(site, options.port, options.base_url, browser=not options.no_browser)
    except (DragonError, OSError) as error:
        sys.exit(f"dragonwidgets: {error}")
