from contextlib import suppress
from random import Random

from hypothesis import example, given
from hypothesis import strategies as st

import dragonwidgets as dw
from dragonwidgets.table.keeping.closed_seats import without_seats
from dragonwidgets.table.seatings.shared import without_its_seed
from tests.tables import bot_step


@given(st.integers(0, 10**6), st.sampled_from(["ludo-dash", "royal-race", "ludo", "ludo-wheel"]))
@example(1234, "ludo-wheel")  # the winner's seat is closed, and two others have finished
def test_those_who_stay_keep_their_tokens_and_their_history_and_can_play_on(seed, game):
    random = Random(seed)
    match = dw.Match(game, seats=["hunter"] * 4, seed=seed)
    with suppress(dw.IllegalActionError):
        for _ in range(random.randrange(300)):
            bot_step(match)
    if match.state.over:
        return
    closed = random.sample(range(4), random.randint(1, 2))
    stay = [seat for seat in range(4) if seat not in closed]
    smaller = without_seats(match, closed, 1)
    assert smaller.state.positions == tuple(match.state.positions[seat] for seat in stay)
    theirs = [step for step in match.history if step.before.turn in stay]
    assert [(stay[step.before.turn], step.die) for step in smaller.history] == [
        (step.before.turn, step.die) for step in theirs
    ]
    untouched = not any(step.move and step.move.captures for step in match.history)
    for _ in range(2):
        saved = dw.Match.from_json(without_its_seed(smaller))
        assert saved.state == smaller.state
        assert saved.history == smaller.history or not untouched or game == "ludo"
        smaller.play()
