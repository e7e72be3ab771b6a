"""The `dragonwidgets` command. Each of its commands imports its work only once it is chosen."""

import argparse
import sys
from collections.abc import Sequence

from dragonwidgets.cli import export, lab, mark, serve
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
    for command in (serve, lab, export, mark):
        command.add_to(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "serve")
    options = _parser().parse_args(words)
    try:
        need_processes("The command line")
        options.run(options)
    except (DragonError, OSError) as error:
        sys.exit(f"dragonwidgets: {error}")
