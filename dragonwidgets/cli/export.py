"""`dragonwidgets export`."""

import argparse
from pathlib import Path
from typing import Any

from dragonwidgets.cli.lab import read_notebooks
from dragonwidgets.engine.errors import OptionError


def add_to(commands: Any) -> None:
    export = commands.add_parser(
        "export",
        help="write the games as a site that needs no server",
        usage="%(prog)s FOLDER [--game FILE ...] [--lessons [--no-solutions]] [--pyodide PATH]",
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
    export.add_argument("--lessons", action="store_true", help="add the notebooks, in JupyterLite")
    export.add_argument(
        "--no-solutions", action="store_true", help="add the lessons without their solutions"
    )
    export.add_argument(
        "--pyodide",
        type=Path,
        metavar="PATH",
        help="a copy of Pyodide to use; a full distribution gives the lessons their matplotlib",
    )
    export.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    from dragonwidgets.hosts.site.export import export

    if options.no_solutions and not options.lessons:
        raise OptionError("--no-solutions is for the lessons. Add --lessons.")
    notebooks = read_notebooks(solutions=not options.no_solutions) if options.lessons else {}
    export(options.folder, options.game, options.pyodide, notebooks)
