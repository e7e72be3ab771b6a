"""Keeps each finished mark, so that a run can go on where it stopped. It is only a shortcut."""

import hashlib
import pickle
import sys
from contextlib import suppress
from importlib.metadata import distributions
from pathlib import Path
from time import time

from platformdirs import user_cache_path

from dragonwidgets.arena.hand_ins.hand_in import HandIn
from dragonwidgets.arena.marking.sitting import Mark, Terms
from dragonwidgets.chances.cache import read_sealed, write_sealed
from dragonwidgets.engine.errors import DragonError
from dragonwidgets.report.progress import say
from dragonwidgets.rulebook.pasting import to_repeat

KEEP_DAYS = 30

_PACKAGE = Path(__file__).parents[2]


def _installation() -> list[object]:
    """Lists all the code that a mark can depend on, such as a library that a student imports."""
    ours = sorted(path for path in _PACKAGE.rglob("*") if path.suffix in (".py", ".evaluator"))
    libraries = sorted(f"{each.name} {each.version}" for each in distributions())
    return [sys.version, libraries, [hashlib.sha256(path.read_bytes()).digest() for path in ours]]


class KeptMarks:
    """A mark is kept under a digest of all that it depends on, in a folder that is its owner's."""

    def __init__(self, terms: Terms) -> None:
        assert terms.limits is not None
        self._folder = user_cache_path("dragonwidgets") / "marks"
        limits = terms.limits.move_seconds, terms.limits.load_seconds, terms.limits.confined
        game = to_repeat(terms.fixtures()[0].start)
        panel = [seat.player for seat in terms.panel]
        self._terms = repr([_installation(), game, panel, terms.rounds, terms.seed, limits])
        self._has_warned = False
        with suppress(OSError):
            for file in self._folder.iterdir():
                if time() - file.stat().st_mtime > KEEP_DAYS * 86_400:
                    file.unlink()

    def key(self, hand_in: HandIn) -> str:
        files = [
            (name, hashlib.sha256(hand_in.files.read(name)).digest()) for name in hand_in.files
        ]
        own = hand_in.name, hand_in.main, files, hand_in.withheld
        return hashlib.sha256(f"{self._terms}{own!r}".encode()).hexdigest()

    def find(self, key: str) -> Mark | None:
        data = read_sealed(self._folder / key, key)
        mark: Mark | None = pickle.loads(data) if data else None
        return mark

    def keep(self, key: str, mark: Mark) -> None:
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._folder.chmod(0o700)
            write_sealed(self._folder / key, key, pickle.dumps(mark))
            (self._folder / key).chmod(0o600)
        except (OSError, DragonError) as error:
            if not self._has_warned:
                self._has_warned = True
                say(f"Finished marks cannot be kept, so an interrupted run starts again: {error}")
