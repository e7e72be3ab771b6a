"""What the maker shows, and what its buttons give. Its whole state is in its address."""

from urllib.parse import urlencode

from dragonwidgets.arena.balance import Balance
from dragonwidgets.boards.catalogue import OWN
from dragonwidgets.engine.drawing.heat import Heat
from dragonwidgets.engine.drawing.sheet import draw_to_tap
from dragonwidgets.engine.errors import DragonError, OptionError, too_large, unknown
from dragonwidgets.engine.spec import GameSpec
from dragonwidgets.pages.answers import Answer, Download, Page, Redirect, render
from dragonwidgets.pages.home import MAX_QUERY_LENGTH, Home
from dragonwidgets.pages.invitation import invitation
from dragonwidgets.pages.links import Query, last, pack_game, unpack_game, write_option
from dragonwidgets.pages.maker.form import base_of, edit, fields_of, typed_in
from dragonwidgets.players.seats import HUMAN
from dragonwidgets.rulebook.definition import USUAL_SIDES
from dragonwidgets.rulebook.game import Game, game_of, printed_sheet, spec_of
from dragonwidgets.rulebook.game_file import read_game, write_game
from dragonwidgets.rulebook.jumps import MAX_BYTES, check_jumps, read_board_file
from dragonwidgets.rulebook.marks import MAX_LABEL_LENGTH, MAX_MISSED
from dragonwidgets.rulebook.wording import TWO_DICE, how_to_play
from dragonwidgets.words import _, _c, _n, all_of, listed, reason

_DOWNLOADS = {"toml": "application/toml", "svg": "image/svg+xml"}
_GAMES = 400  # where its balance is not exact
_CLASSIC = 100  # squares
_MOST_NAMED = 4  # of what is dropped
_DICE = {
    "6": _("An ordinary die"),
    write_option("faces", TWO_DICE): _("Two dice"),
    **{str(top): _("A spinner, 1 to {top}", top=top) for top in (2, 3, 4, 8, 10, 12, 20)},
    "-2:1,1:1,2:1,3:1,4:1,5:1": _("A spinner, 1 to 5 or 2 back"),
}
_CHOICES = {
    "finishes": {
        "exact": _c("reach the end", "Exactly"),
        "bounce": _c("reach the end", "Or bounce back"),
        "clamp": _c("reach the end", "With any roll"),
    },
    "layouts": {"winding": _c("a track's shape", "To and fro"), "spiral": _("A spiral")},
    "labelled_jumps": {
        "drawn": _c("a square with a label", "Keeps its ladder or snake"),
        "signs": _c("a square with a label", "Has a sign, such as → 16"),
    },
    "most_missed": MAX_MISSED,
    "longest_label": MAX_LABEL_LENGTH,
    "usual_sides": USUAL_SIDES,
}


def maker(home: Home, query: Query) -> Answer:
    """Gives what a button asks for. With no button, or with a mistake, gives the page."""
    try:
        if last(query, "use") or last(query, "download"):
            return _use(home, query)
    except DragonError as error:
        return _page(home, query, reason(error))
    return _page(home, query)


def open_file(home: Home, query: Query, data: bytes, name: str) -> Answer:
    """Takes a game file, or a board file's jumps for the track that is being made."""
    try:
        opened = _uploaded(data, name, query)
        _check_length(opened["made"])
    except DragonError as error:
        return _page(home, query, reason(error))
    return Redirect(f"{home.maker}?{urlencode(opened)}")


def _check_length(made: str) -> None:
    if len(made) > MAX_QUERY_LENGTH - 1_000:
        raise OptionError(_("That game is too large for a link. Play it in a notebook."))


def _use(home: Home, query: Query) -> Answer:
    use, ending, base = last(query, "use"), last(query, "download"), base_of(query)
    spec = edit(base, typed_in(query, base)).spec
    if ending in _DOWNLOADS:
        text = printed_sheet(spec) if ending == "svg" else write_game(spec)
        return Download(f"{spec.title[:60]}.{ending}", _DOWNLOADS[ending], text)
    made, seats = pack_game(spec), ",".join([HUMAN, *["medium"] * (len(spec.seats) - 1)])
    if use == "print":
        return render(home, "print.html", name=spec.title, made=made, sheet=printed_sheet(spec))
    game = f"game={OWN}&made={made}"
    addresses = {"play": f"{home.board}?{game}", "computer": f"{home.board}?{game}&seats={seats}"}
    if home.has_rooms:
        addresses["friends"] = f"{home.board}?{game}&room=true"
        addresses["class"] = f"{home.gallery}class?{game}"
    if use not in addresses:
        raise unknown("use", use or ending, [*addresses, "print", *_DOWNLOADS])
    _check_length(made)
    return Redirect(addresses[use])


def _note(query: Query, base: GameSpec, dropped: list[str]) -> tuple[str, str] | None:
    """What has changed that nobody asked for, and the board that Undo leads to."""
    if dropped:
        named = dropped[:_MOST_NAMED]
        if more := len(dropped) - len(named):
            named.append(_n("{count} more", "{count} more", more))
        things = all_of(named) if more else listed(named)
        whole = edit(base, typed_in(query, base) | {"squares": str(base.last + 1)}).spec
        return _("Taken off, since it no longer fits: {things}.", things=things), pack_game(whole)
    if before := last(query, "before"):
        squares = unpack_game(before).last + 1
        words = _("The file needs more than {few} squares, so there are {many}.")
        return words.filled(few=squares, many=base.last + 1), before
    return None


def _page(home: Home, query: Query, mistake: str | None = None) -> Page:
    """With a mistake, the form keeps what was typed, and the picture the last sound board."""
    spec = base = base_of(query)
    fields, note = typed_in(query, base), None
    try:
        edited, dropped = edit(base, fields)
        note = _note(query, base, dropped)
        spec, fields = edited, fields_of(edited)
    except DragonError as error:
        mistake = mistake or reason(error)
    rules, heat = game_of(spec).rules, None
    try:
        balance = Balance(rules, _GAMES, 0)
        headline, heat = balance.headline, Heat(list(balance.landings.values()), "")
    except DragonError as error:
        headline = reason(error)
    made = pack_game(spec)
    return render(
        home,
        "make.html",
        **_CHOICES,
        fields=fields,
        sides=spec.sides,
        mistake=mistake,
        note=note,
        made=made,
        invitation=home.shared and invitation(home, f"game={OWN}&made={made}"),
        headline=headline,
        picture=draw_to_tap(rules, heat),
        sentences=how_to_play(rules),
        dice=_DICE
        | ({} if fields["faces"] in _DICE else {fields["faces"]: _c("a die", "The file's own")}),
    )


def _uploaded(data: bytes, name: str, query: Query) -> dict[str, str]:
    if name.lower().removesuffix(".txt").endswith(".toml"):
        return {"made": pack_game(read_game(data, name))}
    if len(data) > MAX_BYTES:
        raise OptionError(too_large(name, MAX_BYTES))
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
