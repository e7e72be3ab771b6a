"""Options that several commands have."""

import argparse


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 1 up")
    return int(text)


def add_server_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("--port", type=_port, help="port to listen on (the first free one)")
    command.add_argument("--no-browser", action="store_true", help="do not open a browser")
