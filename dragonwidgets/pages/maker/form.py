"""Between a game and the fields of the maker's form. The form always holds the whole board."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from dragonwidgets.engine.errors import OptionError, quote, whole_number
from dragonwidgets.engine.spec import GameSpec
from dragonwidgets.pages.links import Query, last, read_option, unpack_game, write_option
from dragonwidgets.pages.typed import numbered_label, plainly
from dragonwidgets.players.seats import HUMAN
from dragonwidgets.rulebook.definition import USUAL_SIDES, definition_of
from dragonwidgets.rulebook.game import Game, game_of, spec_of
from dragonwidgets.rulebook.idle_marks import MARK_WORDS
from dragonwidgets.rulebook.paths import MAX_CELLS
from dragonwidgets.words import Text, _, _c, local

Fields = dict[str, str]

_SAMPLE = {3: 16, 15: 28, 20: 6, 33: 19}
_ON_SQUARES = {
    # Translators: these are listed as taken off a board. {place} is "3-16", or a square's number.
    "jumps": _("the jump {place}"),
    "scenery": _("the drawn jump {place}"),
    **MARK_WORDS,
    "labels": _("the label on {place}"),
}


class Edit(NamedTuple):
    spec: GameSpec
    dropped: list[str]  # what no longer fits, in words


def base_of(query: Query) -> GameSpec:
    """The board that the form was made from. It has whatever the form does not show."""
    if made := last(query, "made"):
        return unpack_game(made)
    return spec_of(
        Game.track(36, title=local(_("My board")), jumps=_SAMPLE, labelled_jumps="drawn")
    )


def fields_of(spec: GameSpec) -> Fields:
    usual, parts, players = dict(spec.usual), definition_of(spec), len(spec.seats)
    fields = {"title": spec.title, "finish": usual["finish"], "players": str(players)}
    fields["faces"] = write_option("faces", usual["faces"])
    for row, side in enumerate(_rows(spec, players)):
        name = spec.sides[side].name
        fields[f"name{row}"] = "" if name == USUAL_SIDES[side].name else name
    if spec.numbered:
        fields |= {"squares": str(spec.last + 1), "layout": spec.layout}
        fields["jumps"] = ", ".join(f"{start}-{end}" for start, end in usual["jumps"])
        fields["labelled_jumps"] = spec.labelled_jumps
        fields["again"] = ", ".join(map(str, sorted(parts.get("again", ()))))
        fields["miss"] = ", ".join(f"{at}:{turns}" for at, turns in parts.get("miss", ()))
        fields["labels"] = "\n".join(f"{at}: {text}" for at, text in parts.get("labels", ()))
    return fields


def typed_in(query: Query, base: GameSpec) -> Fields:
    return {
        name: query.get(name, [text])[-1].replace("\r\n", "\n").strip()
        for name, text in fields_of(base).items()
    }


def _rows(spec: GameSpec, players: int) -> list[int]:
    """The sides in the order of the form's names: those that play, and then the others."""
    return list(dict.fromkeys([*spec.usual_sides(players), *range(len(spec.sides))]))


def _unread(name: str, entry: str, example: str) -> Text:
    words = _("{name}: {given} cannot be read. Write such as {example}.")
    return words.filled(name=name, given=quote(entry), example=example)


def _entries(name: str, text: str, pattern: str, example: str) -> list[list[int]]:
    entries = re.split("[ ,]+", re.sub("(?<=[0-9]) *([-:>→]+|to) *", "-", plainly(text)))
    for entry in filter(None, entries):
        if not re.fullmatch(pattern, entry):
            raise OptionError(_unread(name, entry, example))
    return [list(map(int, entry.split("-"))) for entry in entries if entry]


def _labels(text: str) -> list[list[object]]:
    labels: list[list[object]] = []
    for line in filter(plainly, text.split("\n")):
        if not (found := numbered_label(line)):
            raise OptionError(_unread(_("Labels"), line, _("9: Sing a song")))
        labels.append(list(found))
    return labels


_NUMBER = r"\d{1,4}"
_READERS: dict[str, Callable[[str], object]] = {
    "title": str,
    "layout": str,
    "labelled_jumps": str,
    "finish": str,
    "faces": lambda text: read_option("faces", text),
    "squares": lambda text: whole_number(_("Squares"), read_option("squares", text), 2, MAX_CELLS),
    "jumps": lambda text: _entries(
        _("Ladders and snakes"), text, f"{_NUMBER}-{_NUMBER}", "3-16, 20-6"
    ),
    "again": lambda text: [
        at for (at,) in _entries(_c("on a square", "Roll again"), text, _NUMBER, "7, 12")
    ],
    "miss": lambda text: [
        [*entry, 1][:2]
        for entry in _entries(
            _c("a square", "Miss a turn"), text, f"{_NUMBER}(-{_NUMBER})?", "9:1, 20:2"
        )
    ],
    "labels": _labels,
}


def _fits(name: str, entry: Any, squares: int) -> bool:
    if name in ("jumps", "scenery"):
        return bool(entry[0] < squares and entry[1] <= squares)
    square = entry[0] if isinstance(entry, list) else entry
    return bool(square < squares or (square == squares and name == "labels"))


def _place(name: str, entry: Any) -> str:
    squares = (
        entry[: 2 if name in ("jumps", "scenery") else 1] if isinstance(entry, list) else [entry]
    )
    return "-".join(map(str, squares))


def _seating(base: GameSpec, typed: Fields) -> dict[str, object]:
    players = whole_number(
        _("Players"), read_option("squares", typed["players"]), 2, len(base.sides)
    )
    names = {
        side: typed[f"name{row}"] or USUAL_SIDES[side].name
        for row, side in enumerate(_rows(base, players))
    }
    return {
        "names": [names[side] for side in sorted(names)],
        "colours": [side.colour for side in base.sides],
        "seats": [*base.seats, *[HUMAN] * players][:players],
    }


def edit(base: GameSpec, typed: Fields) -> Edit:
    """A shorter track loses what it had beyond its new end. Anything new must fit."""
    shown, old, dropped = fields_of(base), definition_of(base), list[str]()
    changes: dict[str, Any] = {
        name: read(typed[name])
        for name, read in _READERS.items()
        if typed.get(name) != shown.get(name)
    }
    for name, words in _ON_SQUARES.items() if "squares" in changes else ():
        gone = [entry for entry in old.get(name, ()) if not _fits(name, entry, changes["squares"])]
        listed = changes.get(name, old.get(name, ()))
        changes[name] = [entry for entry in listed if entry not in gone]
        dropped += [words.filled(place=_place(name, entry)) for entry in listed if entry in gone]
    return Edit(spec_of(game_of(base).replace(**changes, **_seating(base, typed))), dropped)
