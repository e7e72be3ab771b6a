"""`dragonwidgets words`."""

import argparse
from pathlib import Path
from typing import Any

from dragonwidgets.engine.errors import OptionError
from dragonwidgets.files import write_atomically

_MOST_LISTED = 20


def add_to(commands: Any) -> None:
    words = commands.add_parser(
        "words", help="begin a language's catalogue, or update and check it"
    )
    words.add_argument(
        "files", type=Path, nargs="+", metavar="FILE", help="named after its language, as it.po"
    )
    words.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    from babel.localedata import exists
    from babel.messages.pofile import PoFileError

    from dragonwidgets.words.compiling import faults
    from dragonwidgets.words.extraction import messages, updated

    for file in options.files:
        if file.suffix != ".po" or not exists(file.stem):
            raise OptionError(f"Name {file.name} after its language's code, as it.po or pt_BR.po.")
    wanted = messages()
    for file in options.files:
        try:
            catalogue, data = updated(file, wanted)
        except (PoFileError, UnicodeDecodeError) as error:
            raise OptionError(f"{file} cannot be read, and is left as it is: {error}") from error
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, data, OptionError)
        unfit = [
            (each.id, why) for each in catalogue if each.id and (why := next(faults(each), ""))
        ]
        print(f"{file}: {len(wanted) - len(unfit):,} of {len(wanted):,} messages are ready.")
        for english, fault in unfit[:_MOST_LISTED]:
            print(f"  {english!r}: {fault}.")
