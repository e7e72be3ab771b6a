"""The `dragonwidgets` command. Each of its commands imports its work only once it is chosen."""

import argparse
import sys
from collections.abc import Sequence

from dragonwidgets.cli import export, lab, mark, serve, words
from dragonwidgets.engine.errors import DragonError
from dragonwidgets.version import __version__
from dragonwidgets.work.pyodide import need_processes


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="dragonwidgets",
        description="Dice race games in your browser. With no command, it serves them.",
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command")
    for command in (serve, lab, export, mark, words):
        command.add_to(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> None:
    given = list(sys.argv[1:] if argv is None else argv)
    if not given or (given[0].startswith("-") and given[0] not in ("-h", "--help", "--version")):
        given.insert(0, "serve")
    options = _parser().parse_args(given)
    try:
        need_processes("The command line")
        options.run(options)
    except (DragonError, OSError) as error:
        sys.exit(f"dragonwidgets: {error}")
