"""A moment as a flat picture with its choices, for a browser that cannot draw the scene."""

from collections.abc import Iterator, Sequence

from dragonwidgets.boards.common.moment import MARKS, Moment, Pointer
from dragonwidgets.boards.common.phrases import from_to
from dragonwidgets.engine.drawing import picture
from dragonwidgets.engine.drawing.heat import Heat
from dragonwidgets.engine.rules import sides_of
from dragonwidgets.engine.state import Move, caption
from dragonwidgets.rulebook.wording import move_words, place_words
from dragonwidgets.scene.script import Choice, Flat, Target
from dragonwidgets.words import capital, in_a_row, local


def _choices(moment: Moment, moves: Sequence[Move]) -> Iterator[Choice]:
    """Lists the moves and what the coach points at. Tokens that stand together make one choice."""
    rules = moment.state.rules
    pointers = {move.start: Pointer(move, "", "other") for move in reversed(moves)}
    pointers |= {pointer.move.start: pointer for pointer in moment.pointers}
    for move, advice, kind in sorted(pointers.values(), key=lambda pointer: pointer.move.token):
        yield Choice(
            token=move.token,
            text=local(from_to(place_words(rules, move.start), place_words(rules, move.end))),
            advice=local(advice),
            kind=kind,
            spoken=local(in_a_row(capital(move_words(rules, move)), advice)),
        )


def flatten(moment: Moment, moves: Sequence[Move], heat: Heat | None) -> Flat:
    """Draws the position, and marks the tokens that these moves would play and where they land."""
    state = moment.standing
    rules, stands = state.rules, picture.stands(state.rules, state.positions)
    words = caption(state, moment.names, last=moment.outcome.is_final)
    movable = {move.token: stands[state.turn, move.token] for move in moves}
    starts = {move.start for move in moves}
    landings = {
        move.token: picture.stand_alone(rules, state.turn, move.token, move.end)
        for move in {move.start: move for move in reversed(moves)}.values()
        if move.end not in starts  # else a tap there means the token that stands there
    }
    parts = [
        *map(picture.glow, movable.values()),
        *(
            picture.token(rules, player, index, stand, MARKS[player] * moment.marks)
            for (player, index), stand in stands.items()
        ),
        *map(picture.landing, landings.values()),
        picture.line(rules, words),
    ]
    box = picture.frame_box(rules, heat)
    x, y = box.x + box.width / 2, box.y + box.height / 2
    return Flat(
        svg=str(picture.framed(rules, words, parts, heat)),
        caption=local(words),
        colour=sides_of(rules)[state.turn].colour,
        aspect=box.width / box.height,
        several=rules.tokens > 1,
        choices=list(_choices(moment, moves)),
        targets=[
            Target(
                token=token,
                at=((across - x) / box.width, (down - y) / box.width),
                radius=width / 2 / box.width,
            )
            for token, ((across, down), width) in [*movable.items(), *landings.items()]
        ],
    )
