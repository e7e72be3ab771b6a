"""Wording that follows the rules, for every board's status line and log."""

from functools import reduce

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.way import way_of
from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.state import Move, Rules, State, forfeits
from dragonwidgets.engine.step import Step
from dragonwidgets.markup import Markup, join, tag
from dragonwidgets.rulebook.wording import a_roll, place_words
from dragonwidgets.words import Text, _, _c, _n, all_of, in_a_row, spelt

BACK_TO_GAME = _("Back to game")
WINS = _("{name} wins!")
# Translators: {rivals} is one name, two names, or such as "3 rivals".
SENT_HOME = _("{name} sent {rivals} home.")
# Translators: {rolls} is such as "a 6", or "a 1 or 6".
NEEDS_TO_ENTER = _("{name} needs {rolls} to enter.")

_PLACES = (
    # Translators: a place in a race, of three or four letters. It stands alone, and in sentences.
    _c("place", "1st"),
    _c("place", "2nd"),
    _c("place", "3rd"),
    _c("place", "4th"),
    _c("place", "5th"),
    _c("place", "6th"),
    _c("place", "7th"),
    _c("place", "8th"),
)


def place_of(moment: Moment, player: int) -> str | None:
    """Such as "2nd", once the player has finished a match that goes on after its winner."""
    return _PLACES[moment.places.index(player)] if player in moment.places else None


def role_of(moment: Moment, player: int) -> str | None:
    if moment.bots[player]:
        # Translators: a very short tag beside the name of a player whom the computer plays.
        return _("CPU")
    # Translators: a very short tag beside the reader's own name.
    return _("You") if moment.is_you(player) else None


def verdict(moment: Moment, winner: int) -> Text:
    return _("You win!") if moment.is_you(winner) else WINS.filled(name=moment.name(winner))


def die_face(face: object, die: int) -> Markup:
    return tag("span", face, role="img", aria_label=_("Die: {die}", die=die))


def latest_die(moment: Moment) -> Markup:
    if moment.last is None or (moment.playing and moment.playing.is_roll):
        return tag("span", "?", role="img", aria_label=_("No roll yet"))
    return die_face(moment.last.die, moment.last.die)


def why_stuck(state: State, name: str, needs: Text = NEEDS_TO_ENTER) -> Text:
    """Says why the waiting roll has no move."""
    rules, tokens = state.rules, state.positions[state.turn]
    running = [progress for progress in tokens if YARD < progress < rules.goal]
    assert state.die is not None
    if forfeits(state):
        return _("{name} rolled a third {die} and loses the turn.", name=name, die=rules.top)
    if min(tokens) >= rules.goal:
        return _("{name} has finished and passes.", name=name)
    if any(rules.tables.walk(at, state.die) for at in tokens if running or at == YARD):
        if rules.blockades:
            return _("{name} is held up by a blockade.", name=name)
        return _("{name} has no free cell to move to.", name=name)
    if not state.die:
        return _("{name} rolled 0 and stays put.", name=name)
    if not running:
        return needs.filled(name=name, rolls=a_roll(rules.enter_on))
    if state.die < 0:
        return _("{name} has no token to move back.", name=name)
    if rules.goal_cells:
        return _("{name} has no goal cell within reach.", name=name)
    return _("{name} needs exactly {die} to finish.", name=name, die=rules.last - max(running))


def victims(moment: Moment, move: Move) -> Text:
    """Who a move sends home."""
    seats = sorted({player for player, _token in move.captures})
    if len(seats) > 2:
        return _n("{count} rival", "{count} rivals", len(seats))
    return all_of(map(moment.name, seats))


def misses(name: str, turns: int) -> Text | None:
    if not turns:
        return None
    return _n(
        "{name} misses a turn.",
        "{name} misses {count} turns.",
        turns,
        name=name,
        count=spelt(turns),
    )


def from_to(start: str, end: str) -> str:
    # Translators: a move, as in "5 → 11". Turn the arrow round in a right-to-left language.
    return _("{start} → {end}", start=start, end=end)


def log_line(moment: Moment, step: Step) -> Markup:
    """One turn in full. Cells count from 1, and so do tokens, as they do on the board."""
    before, after, move = step
    rules, name, die = before.rules, moment.name(before.turn), step.die
    if move is None:
        return join(_("{name} rolled {die} and passed.", name=name, die=die))
    way = way_of(step)
    points = (at for at in (move.start, way.bounce, *way.landings) if at is not None)
    went = reduce(from_to, (place_words(rules, progress) for progress in points))
    if rules.tokens > 1:
        # Translators: a line of the log. {way} is such as "5 → 11", and {token} is a number.
        moved = _(
            "{name} rolled {die}: token {token}, {way}.",
            token=move.token + 1,
            name=name,
            die=die,
            way=went,
        )
    else:
        moved = _("{name} rolled {die}: {way}.", name=name, die=die, way=went)
    return join(
        in_a_row(
            moved,
            SENT_HOME.filled(name=name, rivals=victims(moment, move)) if move.captures else None,
            misses(name, way.turns_missed),
            WINS.filled(name=name) if after.winner != before.winner else None,
        )
    )


# Translators: read aloud. {key} is a digit. A place is a cell's number, "yard" or "goal".
_PRESS = _("Press {key} to move from {start} to {end}.")
_PRESS_TO_CAPTURE = _("Press {key} to move from {start} to {end}, capturing.")


def spoken_choices(rules: Rules, moves: tuple[Move, ...]) -> Markup:
    """What the glowing tokens show, for somebody who cannot see them."""
    sentences = (
        (_PRESS_TO_CAPTURE if captures else _PRESS).filled(
            key=token + 1, start=place_words(rules, start), end=place_words(rules, end)
        )
        for token, start, end, captures in moves
    )
    return Markup(" ".join(map(join, sentences)))
