"""A game as TOML. docs/make-a-game.md describes the format."""

import json
import re
import tomllib
import unicodedata
from typing import Any

from dragonwidgets.engine.errors import OptionError, quote, too_large, whole_number, within
from dragonwidgets.engine.spec import GameSpec
from dragonwidgets.files import decode
from dragonwidgets.rulebook.definition import definition_of, spec_from_data
from dragonwidgets.rulebook.stored import stored_game
from dragonwidgets.words import _, in_a_row

VERSION = 3
MAX_BYTES = 300_000

# tomllib's time and memory grow with the square of a key's parts. None of ours has over two.
_MANY_DOTS = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){32}""")
_ODD_SPACE = re.compile("[\xa0\u2000-\u200b\u202f\u205f\u3000]")
_QUOTED = re.compile(r""""[^"]*"|'[^']*'|#.*""")
_SPELLINGS = {"colors": "colours"}


def _written(key: str, value: Any) -> str:
    paired = key in ("faces", "jumps", "scenery", "miss", "labels") and isinstance(value, list)
    if paired and all(isinstance(left, int) for left, _right in value):
        return "{ " + ", ".join(f"{left} = {_written('', right)}" for left, right in value) + " }"
    if key == "paths":
        return "[\n" + "".join(f"  {path},\n" for path in value) + "]"
    return json.dumps(value, ensure_ascii=False)


def write_game(spec: GameSpec) -> str:
    definition = definition_of(spec)
    # A game that needs nothing new still opens in older releases.
    entries = {"version": VERSION if "labelled_jumps" in definition else 2, **definition}
    return "".join(f"{key} = {_written(key, value)}\n" for key, value in entries.items())


def _definition(text: str) -> dict[str, Any]:
    if dotted := _MANY_DOTS.search(text):
        number = text.count("\n", 0, dotted.start()) + 1
        raise OptionError(
            _("The key on line {number} has too many dots: the limit is 31.", number=number)
        )
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        at = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(at[1]) - 1] if at else ""
        if space := _ODD_SPACE.search(_QUOTED.sub("", line)):
            name = unicodedata.name(space[0]).lower()
            raise OptionError(
                # Translators: {space} is Unicode's English name for it.
                _(
                    "Line {number} has a {space}, as text from a web page often does: "
                    "{given}. Type an ordinary space in its place.",
                    number=at and at[1],
                    space=name,
                    given=quote(line),
                )
            ) from None
        fault = _("It cannot be read as TOML.")
        if at:
            fault = _(
                "The text at line {number} cannot be read: {given}.",
                number=at[1],
                given=quote(line.strip()),
            )
        advice = _(
            "Write key = value, with text in straight quotes, commas in lists, "
            "and true or false in small letters."
        )
        raise OptionError(in_a_row(fault, advice, f"({error})")) from None
    definition: dict[str, Any] = {}
    for key, value in table.items():
        name = _SPELLINGS.get(key.lower(), key.lower())
        if name in definition:
            raise OptionError(_("The key {given} is there twice.", given=quote(name)))
        definition[name] = value
    version = definition.pop("version", VERSION)  # a file that somebody typed may have none
    if type(version) is int and version > VERSION:
        raise OptionError(
            _("It has version {given}. Upgrade dragonwidgets to open it.", given=quote(version))
        )
    whole_number("version", version, 1, VERSION)
    return definition


def read_game(data: bytes, name: str) -> GameSpec:
    """Reads a game file, which errors call by `name`."""
    if len(data) > MAX_BYTES:
        raise OptionError(too_large(name, MAX_BYTES))
    text = decode(data).replace("\r\n", "\n").replace("\r", "\n")
    try:
        return stored_game(spec_from_data(_definition(text)))
    except OptionError as error:
        raise OptionError(within(quote(name), error)) from None
