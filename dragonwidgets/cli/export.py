"""`dragonwidgets export`."""

import argparse
from pathlib import Path
from typing import Any


def add_to(commands: Any) -> None:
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
    export.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    from dragonwidgets.hosts.site.export import export

    export(options.folder, options.game, options.pyodide)
