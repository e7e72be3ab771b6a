"""A game as a value."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Literal, Self, Unpack

from dragonwidgets.engine.drawing.sheet import draw_sheet
from dragonwidgets.engine.errors import OptionError, check_names, unknown
from dragonwidgets.engine.spec import GameSpec
from dragonwidgets.engine.state import Rules
from dragonwidgets.files import read_limited, write_atomically
from dragonwidgets.rulebook import game_file
from dragonwidgets.rulebook.definition import KEYS, build_spec, definition_of
from dragonwidgets.rulebook.house_rules import HOUSE_RULES, HouseRules
from dragonwidgets.rulebook.making import make_rules, read_rules, rules_for_all
from dragonwidgets.rulebook.wording import how_to_play, labels_in_words, who_plays
from dragonwidgets.words import (
    _,
    speaking,
)
from dragonwidgets.words.languages import names

Points = Iterable[Sequence[int]]


class Game:
    """A race game. Whatever takes the name of a game takes one of these too.

    title        what it is called
    paths        for each side, the (column, row) points at which its path turns, from its start to
                 its goal. Straight or diagonal lines join them, and () between two leaves a gap.
                 Paths share a cell where they share a point, and must be equally long.
    safe         the points on which nobody is captured
    again        the points on which a player rolls again
    miss         for some points, how many turns a move that ends there costs, from 1 to 8
    labels       for some points, a word, a short task or an emoji; they change no rule
    names        a name for each side
    colours      a colour for each side, such as "#35cf8d"
    yards        for each side, the (column, row, width, height) in which its tokens wait; without,
                 room is found for them
    seats        who plays unless a match says otherwise; a person for each side
    look         "plain", "painted" as Ludo is, "inlaid" as Ur is, or "storybook" as the Goose is
    opposite     two players sit across from each other, not on the first two sides
    safe_starts  with safe cells, the start of each side that is played is safe too

    Any other keyword is a house rule: see `help(dw.HouseRules)`. Unless they say otherwise, each
    side has one token, the die has six faces, any roll enters and walks, the finish is exact,
    nobody captures, and the first to finish ends the game.

    Raises OptionError, naming the path and the point, for a mistake, a mark that can never act,
    or a game that cannot end.
    """

    def __init__(
        self,
        title: str,
        paths: Iterable[Points],
        *,
        safe: Points = (),
        again: Points = (),
        miss: Mapping[tuple[int, int], int] | None = None,
        labels: Mapping[tuple[int, int], str] | None = None,
        names: Iterable[str] | None = None,
        colours: Iterable[str] | None = None,
        yards: Points = (),
        seats: Iterable[str] | None = None,
        look: Literal["plain", "painted", "inlaid", "storybook"] = "plain",
        opposite: bool = False,
        safe_starts: bool = False,
        **house_rules: Unpack[HouseRules],
    ) -> None:
        board = {"title": title, "paths": paths, "safe": safe, "again": again, "yards": yards}
        sides = {"names": names, "colours": colours, "seats": seats, "opposite": opposite}
        rest = {"look": look, "safe_starts": safe_starts, "miss": miss, "labels": labels}
        self._spec = build_spec({**board, **sides, **rest, **house_rules})

    @classmethod
    def track(cls, squares: int, **options: Any) -> Self:
        """One numbered, winding path that up to six players share, as in Snakes & Ladders.

        It takes the keywords of `Game`, `title` among them, with square numbers for points.
        `jumps={6: 12, 58: 1}` gives it ladders and snakes, and a jump to 0 leads to the yard. One
        from a labelled square shows as a sign, or with `labelled_jumps="drawn"` keeps its ladder or
        snake, under the words. `scenery` gives it ones that move nobody.
        `layout="spiral"` winds it inward. Two people play, unless `names` or `seats` say otherwise.
        """
        return cls._of(build_spec({"squares": squares, **options}))

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Open a game file, without any mark that can never act.

        Raises OptionError, naming the line or the key, if it has a mistake.
        """
        data = read_limited(path, game_file.MAX_BYTES, OptionError)
        return cls._of(game_file.read_game(data, Path(path).name))

    @property
    def title(self) -> str:
        """What the game is called."""
        return self._spec.title

    @property
    def paths(self) -> tuple[tuple[tuple[int, int], ...], ...]:
        """`paths[side][progress]` is the (column, row) of a cell."""
        return self._spec.paths

    @property
    def rules(self) -> Rules:
        """The rules of a match of this game that is given no options."""
        return make_rules(self._spec, self._spec.usual_sides(len(self._spec.seats)), {})

    def replace(self, **changes: Any) -> Self:
        """Another game, with these keywords changed."""
        definition = definition_of(self._spec)
        board = {key: value for key, value in definition.items() if key not in HOUSE_RULES}
        if self._spec.numbered and changes.keys() & {"squares", "jumps"}:
            return self._of(build_spec(changes, definition))
        check_names(changes, KEYS)
        # As options of a match, so that a new die, say, takes the way in with it.
        rules = read_rules(self._spec, {k: v for k, v in changes.items() if k in HOUSE_RULES})
        if "safe_cells" not in definition | changes:  # it follows from safe and captures
            del rules["safe_cells"]
        others = {key: value for key, value in changes.items() if key not in HOUSE_RULES}
        return self._of(build_spec(others, board | rules))

    def save(self, path: str | PathLike[str]) -> None:
        """Write the game as TOML, for `Game.load`."""
        write_atomically(path, game_file.write_game(self._spec).encode(), OptionError)

    def svg(self, language: str = "en") -> str:
        """The board and its rules as an SVG, to print and play on paper.

        `language` is a code in `dw.languages`, such as "es". Raises OptionError for any other.
        """
        if not isinstance(language, str) or language not in names():
            raise unknown("language", language, names())
        with speaking(language):
            return printed_sheet(self._spec)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return definition_of(self._spec) == definition_of(other._spec)

    def __hash__(self) -> int:
        return hash(self._spec.paths)

    def __repr__(self) -> str:
        sides, cells = len(self._spec.sides), len(self.paths[0])
        return f"<Game {self.title!r}: {sides} sides, {cells} cells a path>"

    def _repr_svg_(self) -> str:
        return self.svg().replace("<svg", '<svg width="420"', 1)

    @classmethod
    def _of(cls, spec: GameSpec) -> Self:
        game = cls.__new__(cls)
        game._spec = spec  # noqa: SLF001 - it is of this class
        return game


def printed_sheet(spec: GameSpec) -> str:
    """Draws a game to print: a track for its usual players, and any other board with every side."""
    rules = game_of(spec).rules if spec.numbered else rules_for_all(spec)
    sections: dict[str, list[str]] = {
        _("How to play"): how_to_play(rules, printed=True),
        _("What the squares say"): labels_in_words(rules, cut_short=True),
    }
    return draw_sheet(rules, who_plays(rules), sections)


def game_of(spec: GameSpec) -> Game:
    return Game._of(spec)  # noqa: SLF001


def spec_of(game: Game) -> GameSpec:
    return game._spec  # noqa: SLF001
