"""How long a game may be, and what a seed may be, in a match and in a simulation alike."""

import secrets

from dragonwidgets.engine.errors import IllegalActionError, whole_number

MAX_ROLLS = 100_000
MAX_GAMES = 10_000_000  # of one call
MAX_SEED = 2**128 - 1


def seed_or_fresh(seed: object) -> int:
    return secrets.randbits(128) if seed is None else whole_number("seed", seed, 0, MAX_SEED)


def too_long(evidence: str = "") -> IllegalActionError:
    return IllegalActionError(
        f"A game under these rules has no winner after {MAX_ROLLS:,} rolls, which is the limit. "
        f"{evidence or 'Make it shorter: fewer seats, tokens, captures or snakes.'}"
    )
