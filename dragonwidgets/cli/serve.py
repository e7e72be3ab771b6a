"""`dragonwidgets serve`."""

import argparse
import re
from pathlib import Path
from typing import Any

from dragonwidgets.cli.options import add_server_options, count


def _base_url(text: str) -> str:
    if not re.fullmatch(r"[\w./@%~-]*", text, re.ASCII):
        raise argparse.ArgumentTypeError(f"{text!r} is not a path such as /games/")
    return "/" + "".join(f"{part}/" for part in text.split("/") if part)


def add_to(commands: Any) -> None:
    serve = commands.add_parser("serve", help="serve the games and open them in the browser")
    serve.add_argument("--host", default="127.0.0.1", help="address to listen on (%(default)s)")
    serve.add_argument("--data", type=Path, help="where matches are kept (your data folder)")
    serve.add_argument(
        "--max-players", type=count, default=300, help="most boards open at once (%(default)s)"
    )
    serve.add_argument("--token", default="", help="a password that every visitor needs")
    serve.add_argument("--base-url", type=_base_url, default="/", help="path to serve under (/)")
    add_server_options(serve)
    serve.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    from dragonwidgets.hosts.server.serve import open_site, serve

    site = open_site(options.host, options.token, options.data, options.max_players)
    serve(*site, options.port, options.base_url, browser=not options.no_browser)
