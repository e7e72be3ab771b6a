"""The games that a site offers: every preset, and those of its owner."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from unicodedata import category, normalize

from dragonwidgets.boards.catalogue import BOARDS
from dragonwidgets.chances.cache import fingerprint
from dragonwidgets.chances.evaluator import expert_for
from dragonwidgets.engine.drawing.picture import draw
from dragonwidgets.engine.errors import DragonError, OptionError
from dragonwidgets.hosts.site.browser import learnt as tables
from dragonwidgets.match.match import Match
from dragonwidgets.pages.links import pack_game
from dragonwidgets.pages.offers import Offer, presets
from dragonwidgets.rulebook.game import Game, game_of, spec_of
from dragonwidgets.rulebook.presets import GAMES
from dragonwidgets.rulebook.wording import how_to_play


def offers(paths: Sequence[Path]) -> list[Offer]:
    """A file's name is its game's in a link, so the link outlasts changes to the game."""
    own: dict[str, Offer] = {}
    for path in dict.fromkeys(path.expanduser().resolve() for path in paths):
        try:
            game = Game.load(path)
        except DragonError as error:
            raise OptionError(f"--game {path.name}: {error}") from error
        stem = path.name.lower().removesuffix(".txt").removesuffix(".toml")
        # Letters with their marks, and numbers: in Hindi a vowel is a mark.
        kept = (c if category(c)[0] in "LMN" else " " for c in normalize("NFC", stem))
        name = "-".join("".join(kept).split())
        name = f"my-{name}" if not name or name in BOARDS or name in GAMES else name
        if name in own:
            raise OptionError(f"Two game files would both be {name!r} in a link. Rename one.")
        spec, blurb = spec_of(game), how_to_play(game.rules)[0]
        own[name] = Offer(name, game.title, blurb, spec, made=pack_game(spec))
    return [*own.values(), *presets()]


def files_of(offer: Offer) -> Iterator[tuple[str, bytes]]:
    """A file's game needs a picture and, if it has choices, its expert."""
    if offer.made:
        rules = (game := game_of(offer.spec)).rules
        yield offer.picture, draw(rules, Match(game).state.positions, "", None).encode()
        if rules.tokens > 1:
            expert_for(rules)
            if learnt := tables.packed(rules):
                yield f"experts/{fingerprint(rules)}.bin", learnt
