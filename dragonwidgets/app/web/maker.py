"""What the page that makes a board shows. Its whole state is in its address."""

from typing import Any

from dragonwidgets.app.web.links import Query, pack_game, read_option, unpack_game, write_option
from dragonwidgets.chances.chain import Analysis
from dragonwidgets.engine.errors import DragonError, OptionError
from dragonwidgets.engine.picture import draw_sheet
from dragonwidgets.engine.spec import GameSpec
from dragonwidgets.rulebook.game import Game, game_of, printed_sheet, spec_of
from dragonwidgets.rulebook.game_file import read_game, write_game
from dragonwidgets.rulebook.jumps import MAX_BYTES, check_jumps, read_board_file
from dragonwidgets.rulebook.making import make_rules
from dragonwidgets.rulebook.paths import MAX_CELLS
from dragonwidgets.rulebook.wording import TWO_DICE, how_to_play

DOWNLOADS = {"toml": "application/toml", "svg": "image/svg+xml"}

_FIRST = {"squares": 36, "title": "My board", "jumps": {3: 16, 15: 28, 20: 6, 33: 19}}
_DICE = {
    "6": "An ordinary die",
    write_option("faces", TWO_DICE): "Two dice",
    **{str(top): f"A spinner, 1 to {top}" for top in (2, 3, 4, 8, 10, 12, 20)},
}
_FINISHES = {"exact": "Exactly", "bounce": "Or bounce back", "clamp": "With any roll"}


def _base(query: Query) -> GameSpec:
    made = query.get("made", [""])[-1]
    return unpack_game(made) if made else spec_of(Game.track(**_FIRST))  # type: ignore[arg-type]


def _edited(base: GameSpec, sent: dict[str, str]) -> GameSpec:
    shown = _fields(base)
    changes: dict[str, Any] = {
        name: text if name == "title" else read_option(name, text or "none")
        for name, text in sent.items()
        if name in shown and text != shown[name]
    }
    return spec_of(game_of(base).replace(**changes))


def _fields(spec: GameSpec) -> dict[str, str]:
    usual = dict(spec.usual)
    fields = {"title": spec.title, "finish": usual["finish"]}
    fields["faces"] = write_option("faces", usual["faces"])
    if spec.numbered:
        fields["squares"] = str(spec.last + 1)
        fields["jumps"] = ", ".join(f"{start}-{end}" for start, end in usual["jumps"])
    return fields


def maker_fields(query: Query) -> dict[str, object]:
    """With a mistake, the form keeps what was typed, and the picture the last sound board."""
    sent = {name: texts[-1].strip() for name, texts in query.items()}
    spec, mistake = _base(query), None
    fields = _fields(spec)
    try:
        fields = _fields(spec := _edited(spec, sent))
    except DragonError as error:
        fields, mistake = {name: sent.get(name, text) for name, text in fields.items()}, str(error)
    rules = make_rules(spec, spec.usual_sides(2), {})
    try:
        mean = f"{Analysis(rules).mean_rolls:,.1f}" if rules.tokens == 1 else None
    except OptionError as error:
        mean, mistake = None, mistake or str(error)
    return {
        "fields": fields,
        "sound_jumps": _fields(spec).get("jumps", ""),
        "mistake": mistake,
        "made": pack_game(spec),
        "mean": mean,
        "picture": draw_sheet(rules, [], tappable=spec.numbered),
        "sentences": how_to_play(rules),
        "dice": _DICE | ({} if fields["faces"] in _DICE else {fields["faces"]: "The file's own"}),
        "finishes": _FINISHES,
        "most_squares": MAX_CELLS,
    }


def download(made: str, ending: str) -> tuple[str, str]:
    """The game's title, and its file or its sheet."""
    spec = unpack_game(made)
    return spec.title, (printed_sheet if ending == "svg" else write_game)(spec)


def uploaded(data: bytes, name: str, query: Query) -> str:
    """For a link: a game file, or a board file's jumps on the track that is being made."""
    if name.lower().removesuffix(".txt").endswith(".toml"):
        return pack_game(read_game(data, name))
    if len(data) > MAX_BYTES:
        raise OptionError(f"That file is too large: the limit is {MAX_BYTES:,} bytes.")
    base = _base(query)
    track = game_of(base if base.numbered else _base({}))
    # A board file does not say its size. It is the classic one, unless the track is longer.
    track = track.replace(squares=max(100, len(track.paths[0])), jumps={})
    entries = read_board_file(data, name, len(track.paths[0]))
    jumps = check_jumps(entries, spec_of(track), track.rules.chain_jumps)
    return pack_game(spec_of(track.replace(jumps=jumps)))
