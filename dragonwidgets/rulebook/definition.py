"""Between a game's checked `GameSpec` and its definition: the plain values that `Game` is called
with, which are also what a file, a record and a link hold."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from dragonwidgets.engine.errors import (
    OptionError,
    check_names,
    flag,
    quote,
    unknown,
    whole_number,
    within,
)
from dragonwidgets.engine.moves import plain_die
from dragonwidgets.engine.spec import GameSpec, Side
from dragonwidgets.players.seats import HUMAN, check_name, make_seating
from dragonwidgets.rulebook.house_rules import HOUSE_RULES, RULE_OPTIONS
from dragonwidgets.rulebook.idle_marks import refuse_idle_marks
from dragonwidgets.rulebook.jumps import read_jumps
from dragonwidgets.rulebook.making import differences, make_rules, read_rules, rules_for_all
from dragonwidgets.rulebook.marks import read_labels, read_marks, read_miss
from dragonwidgets.rulebook.paths import LAYOUTS, MAX_CELLS, corners, listed, read_paths, read_yards
from dragonwidgets.words import _

LOOKS = ("plain", "painted", "inlaid", "storybook")
LABELLED_JUMPS = ("signs", "drawn")
TRACK_SIDES = 6

_SWITCHES = ("safe_starts", "opposite")
_PARTS = ("title", "paths", "squares", "names", "colours", "safe", "again", "yards", "seats")
_OF_A_TRACK = ("layout", "scenery", "labelled_jumps")
KEYS = (*_PARTS, "miss", "labels", *_OF_A_TRACK, "look", *_SWITCHES, *RULE_OPTIONS)

_NEW_GAME = {name: rule.default for name, rule in HOUSE_RULES.items()}
USUAL_SIDES = (
    Side("Red", "#f04452"),
    Side("Blue", "#3494ff"),
    Side("Green", "#27b968"),
    Side("Yellow", "#ffc629"),
    Side("Purple", "#a968f5"),
    Side("Orange", "#ff8a30"),
    Side("Teal", "#1fc4c4"),
    Side("Pink", "#ff7fc1"),
)


def _colour(name: str, given: object) -> str:
    if not isinstance(given, str) or not re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", given):
        raise OptionError(
            _(
                '{name} must be a colour such as "#35cf8d", not {given}.',
                name=name,
                given=quote(given),
            )
        )
    return "#" + (given[1:] if len(given) == 7 else "".join(c * 2 for c in given[1:])).lower()


def _sides(count: int | None, names: object, colours: object) -> tuple[Side, ...]:
    """Reads the sides' names and colours. Without a count, there are as many as are named."""
    given = {
        key: listed(key, value, len(USUAL_SIDES))
        for key, value in (("names", names), ("colours", colours))
        if value is not None
    }
    count = count or max([2 if given else TRACK_SIDES, *map(len, given.values())])
    for key, entries in given.items():
        if len(entries) != count:
            raise OptionError(
                _(
                    "The game has {count} sides, but {key} lists {listed}.",
                    count=count,
                    key=key,
                    listed=len(entries),
                )
            )
    called = given.get("names") or [
        f"Player {n + 1}" if colours is not None else USUAL_SIDES[n].name for n in range(count)
    ]
    painted = given.get("colours") or [side.colour for side in USUAL_SIDES]
    return tuple(
        Side(check_name(called[n]), _colour(f"colours[{n}]", painted[n])) for n in range(count)
    )


def _labelled_jumps(given: Mapping[str, Any]) -> str:
    if "labelled_jumps" in given and "paths" in given:
        raise OptionError(
            _("labelled_jumps is for a numbered track. Paths of your own have no jumps.")
        )
    if (shown := given.get("labelled_jumps", GameSpec.labelled_jumps)) not in LABELLED_JUMPS:
        raise unknown("labelled_jumps", shown, LABELLED_JUMPS)
    return str(shown)


def _usual_players(definition: Mapping[str, Any], sides: int) -> int:
    """Two on a track whose sides are not named, and otherwise one for each side."""
    return 2 if "squares" in definition and not definition.keys() & {"names", "colours"} else sides


def build_spec(definition: Mapping[str, Any], inherited: Mapping[str, Any] = {}) -> GameSpec:
    """Makes a new game, in which every mark can act. `inherited` comes from an earlier game."""
    check_names(definition, KEYS)
    spec = _read_spec({**inherited, **definition})
    refuse_idle_marks(rules_for_all(spec))
    return spec


def _read_spec(definition: Mapping[str, Any]) -> GameSpec:
    check_names([key for key in definition if key not in HOUSE_RULES], KEYS)
    given = {key: value for key, value in definition.items() if value is not None}
    if ("paths" in given) == ("squares" in given):
        raise OptionError(_("A game needs either paths, or squares for one numbered track."))
    paths = read_paths(given["paths"]) if "paths" in given else None
    sides = _sides(paths and len(paths), given.get("names"), given.get("colours"))  # type: ignore[arg-type]
    layout = given.get("layout", GameSpec.layout)
    if not isinstance(layout, str) or layout not in LAYOUTS:
        raise unknown("layout", layout, LAYOUTS)
    if paths is None:
        squares = whole_number("squares", given["squares"], 2, MAX_CELLS)
        paths = (LAYOUTS[layout](squares),) * len(sides)
    elif "layout" in given:
        raise OptionError(
            _("layout is for a numbered track. Paths of your own are their own layout.")
        )
    title = given.get("title", f"Race to {len(paths[0])}")
    if (look := given.get("look", LOOKS[0])) not in LOOKS:
        raise unknown("look", look, LOOKS)
    try:
        title = check_name(title)
    except OptionError as error:
        raise OptionError(within("title", error)) from None
    spec = GameSpec(
        # A preset's name has no capital, so no other game is taken for one.
        name=title if title != title.lower() or " " in title else title.capitalize(),
        title=title,
        sides=sides,
        paths=paths,
        usual=tuple(_NEW_GAME.items()),
        seats=(HUMAN,) * _usual_players(given, len(sides)),
        safe_starts=flag("safe_starts", given.get("safe_starts", False)),
        opposite=flag("opposite", given.get("opposite", False)),
        numbered="squares" in given,
        own_yards=read_yards(given.get("yards", ()), len(sides)),
        look=look,
        layout=layout,
        labelled_jumps=_labelled_jumps(given),
    )
    spec = replace(
        spec,
        safe=read_marks("safe", given.get("safe", ()), spec),
        again=read_marks("again", given.get("again", ()), spec),
        miss=read_miss(given.get("miss", ()), spec),
        labels=read_labels(given.get("labels", ()), spec),
    )
    return _with_play(spec, given)


def _scenery(given: object, spec: GameSpec) -> tuple[tuple[int, int], ...]:
    try:
        return read_jumps(given, spec, chained=True)
    except OptionError as error:
        raise OptionError(within("scenery", error)) from None


def _with_play(spec: GameSpec, given: Mapping[str, Any]) -> GameSpec:
    options = {name: given[name] for name in HOUSE_RULES if name in given}
    if spec.safe and options.get("captures") is True:
        options.setdefault("safe_cells", True)
    seats = make_seating(spec, given.get("seats")).seats
    if any(seat.bot for seat in seats):
        raise OptionError(_('A game\'s usual seats are "human" or built-in bots, not functions.'))
    spec = replace(
        spec,
        usual=tuple(read_rules(spec, options).items()),
        seats=tuple(seat.player for seat in seats),
        scenery=_scenery(given.get("scenery", ()), spec),
    )
    # Stored games may have an earlier rule switched on that does nothing, and must still open.
    insisted = {name: on for name, on in options.items() if HOUSE_RULES[name].since > 2}
    make_rules(spec, range(len(spec.sides)), insisted)  # refuses a game that cannot be played
    return spec


def _plain(value: object) -> object:
    return [_plain(part) for part in value] if isinstance(value, tuple | list) else value


def definition_of(spec: GameSpec) -> dict[str, Any]:
    """The shortest one, in lists, numbers and text."""
    usual, count, path = dict(spec.usual), len(spec.sides), spec.paths[0]
    names, colours = zip(*spec.sides, strict=True)
    parts: dict[str, Any] = {"title": spec.title}
    marks = {"safe": spec.safe, "again": spec.again}
    notes = {"miss": spec.miss, "labels": spec.labels}
    if spec.numbered:
        parts |= {"squares": len(path), "layout": spec.layout != GameSpec.layout and spec.layout}
        parts |= {name: [path.index(at) + 1 for at in points] for name, points in marks.items()}
        parts |= {name: [(path.index(at) + 1, v) for at, v in on] for name, on in notes.items()}
    else:
        parts |= {"paths": [corners(each) for each in spec.paths], **marks, **notes}
    if spec.sides != USUAL_SIDES[: TRACK_SIDES if spec.numbered else count]:
        parts |= {"names": names, "colours": colours}
    parts |= {"yards": spec.own_yards, "scenery": spec.scenery}
    parts |= {name: getattr(spec, name) for name in _SWITCHES}
    parts["look"] = spec.look != LOOKS[0] and spec.look
    parts["labelled_jumps"] = spec.labelled_jumps != GameSpec.labelled_jumps and spec.labelled_jumps
    parts["seats"] = spec.seats != (HUMAN,) * _usual_players(parts, count) and spec.seats
    rules = differences(usual, _NEW_GAME | {"safe_cells": bool(spec.safe) and usual["captures"]})
    if usual["faces"] == plain_die(len(usual["faces"])) and "faces" in rules:
        rules["faces"] = len(usual["faces"])
    whole = {key: value for key, value in parts.items() if value} | rules
    return {key: _plain(value) for key, value in whole.items()}


def spec_from_data(data: object) -> GameSpec:
    """Reads a definition from a file, a record or a link, which must never name another file.

    It keeps any mark that never acts: `stored` takes those off, once the match's rules are known.
    """
    if not isinstance(data, dict):
        raise OptionError(
            _("A game is a table of keys and values, not {given}.", given=quote(data))
        )
    for key in ("jumps", "scenery"):
        if isinstance(data.get(key), str):
            raise OptionError(
                _("{key} must list its squares, such as [[3, 25], [17, 5]].", key=key)
            )
    return _read_spec(data)
