"""What the maker shows, and what its buttons give. Its whole state is in its address."""

from typing import NamedTuple

from dragonwidgets.arena.balance import Balance
from dragonwidgets.engine.drawing.heat import Heat
from dragonwidgets.engine.drawing.sheet import draw_to_tap
from dragonwidgets.engine.errors import DragonError, OptionError
from dragonwidgets.engine.spec import GameSpec
from dragonwidgets.hosts.server.web.maker.form import base_of, edit, fields_of, typed_in
from dragonwidgets.hosts.virtual.links import Query, pack_game, unpack_game, write_option
from dragonwidgets.players.seats import HUMAN
from dragonwidgets.rulebook.definition import USUAL_SIDES
from dragonwidgets.rulebook.game import Game, game_of, printed_sheet, spec_of
from dragonwidgets.rulebook.game_file import read_game, write_game
from dragonwidgets.rulebook.jumps import MAX_BYTES, check_jumps, read_board_file
from dragonwidgets.rulebook.marks import MAX_LABEL_LENGTH, MAX_MISSED
from dragonwidgets.rulebook.paths import MAX_CELLS
from dragonwidgets.rulebook.wording import TWO_DICE, how_to_play

DOWNLOADS = {"toml": "application/toml", "svg": "image/svg+xml"}
# By button, the page that a board is taken to.
ADDRESSES = {
    "play": "?game=own&made={made}",
    "computer": "?game=own&made={made}&seats={seats}",
    "friends": "?game=own&made={made}&room=true",
    "class": "class?game=own&made={made}",
}

_GAMES = 400  # where its balance is not exact
_CLASSIC = 100  # squares
_MOST_NAMED = 4  # of what is dropped
_DICE = {
    "6": "An ordinary die",
    write_option("faces", TWO_DICE): "Two dice",
    **{str(top): f"A spinner, 1 to {top}" for top in (2, 3, 4, 8, 10, 12, 20)},
    "-2:1,1:1,2:1,3:1,4:1,5:1": "A spinner, 1 to 5 or 2 back",
}
_CHOICES = {
    "finishes": {"exact": "Exactly", "bounce": "Or bounce back", "clamp": "With any roll"},
    "layouts": {"winding": "To and fro", "spiral": "A spiral"},
    "labelled_jumps": {"drawn": "Keeps its ladder or snake", "signs": "Has a sign, such as → 16"},
    "most_squares": MAX_CELLS,
    "most_missed": MAX_MISSED,
    "longest_label": MAX_LABEL_LENGTH,
    "usual_sides": USUAL_SIDES,
}


class Result(NamedTuple):
    """What the maker's buttons need of the board on the form."""

    title: str
    made: str
    seats: str  # against the computer
    text: str  # of a file, if one was asked for


def result(query: Query, ending: str) -> Result:
    base = base_of(query)
    spec = edit(base, typed_in(query, base)).spec
    write = {"svg": printed_sheet, "toml": write_game}.get(ending)
    seats = ",".join([HUMAN, *["medium"] * (len(spec.seats) - 1)])
    return Result(spec.title, pack_game(spec), seats, write(spec) if write else "")


def _note(query: Query, base: GameSpec, dropped: list[str]) -> tuple[str, str] | None:
    """What has changed that nobody asked for, and the board that Undo leads to."""
    if dropped:
        more = len(dropped) - _MOST_NAMED
        listed = ", ".join(dropped[:_MOST_NAMED]) + f" and {more} more" * (more > 0)
        whole = edit(base, typed_in(query, base) | {"squares": str(base.last + 1)}).spec
        return f"Taken off, since it no longer fits: {listed}.", pack_game(whole)
    if before := query.get("before", [""])[-1]:
        squares = unpack_game(before).last + 1
        return f"The file needs more than {squares} squares, so there are {base.last + 1}.", before
    return None


def maker_fields(query: Query) -> dict[str, object]:
    """Fills in the maker's page.

    With a mistake, the form keeps what was typed, and the picture the last sound board.
    """
    spec = base = base_of(query)
    fields, mistake, note = typed_in(query, base), None, None
    try:
        edited, dropped = edit(base, fields)
        note = _note(query, base, dropped)
        spec, fields = edited, fields_of(edited)
    except DragonError as error:
        mistake = str(error)
    rules, heat = game_of(spec).rules, None
    try:
        balance = Balance(rules, _GAMES, 0)
        headline, heat = balance.headline, Heat(list(balance.landings.values()), "")
    except DragonError as error:
        headline = str(error)
    return _CHOICES | {
        "fields": fields,
        "sides": spec.sides,
        "mistake": mistake,
        "note": note,
        "made": pack_game(spec),
        "headline": headline,
        "picture": draw_to_tap(rules, heat),
        "sentences": how_to_play(rules),
        "dice": _DICE | ({} if fields["faces"] in _DICE else {fields["faces"]: "The file's own"}),
    }


def uploaded(data: bytes, name: str, query: Query) -> dict[str, str]:
    """The query for a game file, or for a board file's jumps on the track that is being made."""
    if name.lower().removesuffix(".txt").endswith(".toml"):
        return {"made": pack_game(read_game(data, name))}
    if len(data) > MAX_BYTES:
        raise OptionError(f"That file is too large: the limit is {MAX_BYTES:,} bytes.")
    base = base_of(query)
    base = edit(base, typed_in(query, base)).spec if base.numbered else base_of({})
    # A board file does not say its size. If the track is too short for it, it is the classic one.
    longest = max(_CLASSIC, squares := base.last + 1)
    entries = read_board_file(data, name, longest)
    jumps = check_jumps(entries, spec_of(Game.track(longest)), dict(base.usual)["chain_jumps"])
    if all(start < squares and end <= squares for start, end in jumps):
        return {"made": pack_game(spec_of(game_of(base).replace(jumps=jumps)))}
    grown = game_of(base).replace(squares=longest, jumps=jumps)
    return {"made": pack_game(spec_of(grown)), "before": pack_game(base)}
