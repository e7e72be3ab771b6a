"""However a bot is run, it is shown what a Match would show it."""

import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from threading import Thread

import numpy as np
import pytest
from hypothesis import given, settings

import dragonwidgets as dw
from dragonwidgets.batch.plain import Player
from dragonwidgets.batch.runner import NOBODY, Fixtures, play, simple_player
from dragonwidgets.batch.streams import game_keys, game_rolls
from dragonwidgets.engine.state import opening
from dragonwidgets.rulebook.house_rules import HOUSE_RULES
from tests.tables import tables


class Rememberer:
    """Each of its moves depends on all that it has been shown."""

    def __init__(self):
        self.seen, self._memory = [], 0

    def __call__(self, state, moves):
        self.seen.append((state, moves))
        self._memory = (31 * self._memory + state.round + state.sixes + state.die) % 1009
        return moves[self._memory % len(moves)]


def by_matches(rules, seed, games):
    """`games` has each one's dice number and its bots. Returns each winner and length."""
    results = []
    for number, seats in games:
        dice = game_rolls(rules, game_keys(seed, range(number, number + 1))[:, 0])
        script = [die for die, _ in islice(dice, 4_000)]
        match = dw.Match.from_state(opening(rules), seats=seats, dice=script)
        match.play()
        results.append((match.state.winner, len(match.history) // 2))
    return results


def short(table):
    """Its game and house rules, without what could make it last for thousands of rolls."""
    game, options = table
    rules = {name: value for name, value in options.items() if name in HOUSE_RULES}
    if dw.simulate(game, 20, sides=[0, 1], seed=0, **rules).rolls.max() > 400:
        return "ur", {"tokens": 2}
    return game, rules


@settings(max_examples=15)
@given(tables(most_seats=2, most_tokens=3))
def test_a_bot_that_remembers_sees_the_same_in_every_call_as_in_matches(table):
    (game, house_rules), seed = short(table), table[1]["seed"]
    rules = dw.Match(game, sides=[0, 1], **house_rules).rules
    options = {"sides": [0, 1], "seed": seed, **house_rules}
    calls = [
        (
            lambda bot: dw.simulate(game, 3, seats=[bot, "hunter"], **options),
            lambda bot: [(number, [bot, "hunter"]) for number in range(3)],
        ),
        (
            lambda bot: dw.compare(bot, "furthest", 2, game=game, **options),
            lambda bot: [(0, [bot, "hunter"]), (1, ["hunter", bot])],
        ),
        *(
            (
                lambda bot, forfeit=forfeit: dw.tournament(
                    {"a": bot, "b": "hunter"}, 4, game=game, forfeit=forfeit, **options
                ),
                lambda bot: [(n, s) for n in (0, 1) for s in ([bot, "hunter"], ["hunter", bot])],
            )
            for forfeit in (True, False)
        ),
    ]
    for call, games in calls:
        run, matched = Rememberer(), Rememberer()
        result, expected = call(run), by_matches(rules, seed, games(matched))
        assert run.seen == matched.seen
        if isinstance(result, dw.Simulation):
            assert list(zip(result.winners, result.rolls, strict=True)) == expected


def test_the_exam_shows_positions_with_their_true_rounds_and_sixes():
    expert, bot = dw.expert("royal-race", players=2), Rememberer()
    expert.loss(bot, 60, seed=3)
    played = Rememberer()
    quick = dw.Evaluator(expert.rules, expert._glance)

    def watched(state, moves, luck):
        played(state, moves)
        return quick(state, moves)

    play(Fixtures(opening(expert.rules), 3, range(26), purpose="exam"), [Player("", watched)] * 2)
    assert set(bot.seen) <= set(played.seen)
    assert len({state.round for state, _ in bot.seen}) > 20
    assert any(state.sixes for state, _ in bot.seen)
    assert all(len({move.start for move in moves}) > 1 for _, moves in bot.seen)


def test_a_forfeiter_leaves_the_board_is_asked_no_more_and_the_others_race_on():
    start = dw.Match("royal-race", sides=[0, 1, 2], tokens=2).rules.position([[5, 9]] * 3)
    watcher = Rememberer()

    def broken(state, moves, luck):
        raise dw.BotError("Broken.")

    players = [Player("broken", broken), Player("w", lambda *given: watcher(*given[:2]))]
    fixtures = Fixtures(start, 1, range(5), on_fault="forfeit")
    winners, _, faults = play(fixtures, [*players, simple_player("hunter")])
    assert {state.positions[0] for state, _ in watcher.seen} == {(-1, -1)}
    assert (set(winners) <= {1, 2}, faults.asked["broken"], faults.counts["broken"]) == (True, 5, 5)
    winners, rolls, _ = play(fixtures, [players[0]] * 3)
    assert (set(winners), set(rolls)) == ({NOBODY}, {3})


def test_without_forfeits_a_fault_is_played_as_random_would():
    options = {"game": "ur", "tokens": 3, "seed": 1}
    broken = dw.tournament({"a": lambda *_: 1 / 0, "b": "hunter"}, 60, forfeit=False, **options)
    assert broken.win_rate == dw.tournament({"a": "random", "b": "hunter"}, 60, **options).win_rate


def test_another_threads_draws_neither_disturb_a_seeded_bot_nor_are_disturbed():
    drawn = []

    def draw():
        drawn.append((random.random(), np.random.random()))

    def bot(state, moves, interrupted=False):
        if interrupted:
            (thread := Thread(target=draw)).start()
            thread.join()
        return random.choice(moves) if np.random.random() < 0.5 else moves[0]

    def rolls(player):
        return dw.simulate("ur", 5, seats=[player, "hunter"], seed=1).rolls.tolist()

    random.seed(1), np.random.seed(1)
    assert rolls(lambda state, moves: bot(state, moves, True)) == rolls(bot)
    draw()
    pythons, numpys = random.Random(1), np.random.RandomState(1)
    assert drawn == [(pythons.random(), numpys.random()) for _ in drawn]
    assert random.random.__self__ is random.choice.__self__


def test_threads_never_interleave_the_games_of_a_bot():
    bot = Rememberer()
    with ThreadPoolExecutor(3) as threads:
        dw.simulate("ur", 150, seats=[bot, "hunter"], tokens=1, seed=1, executor=threads)
    rounds = [state.round for state, _ in bot.seen]
    assert np.count_nonzero(np.diff(rounds) < 0) <= 149


def test_games_that_are_given_up_have_no_winner_and_count_as_that_long():
    fixtures = Fixtures(dw.Match("ludo-dash").state, 1, range(200), give_up=40)
    whole = play(fixtures._replace(give_up=None), [simple_player("random")] * 4)
    winners, rolls, _ = play(fixtures, [simple_player("random")] * 4)
    cut = winners == NOBODY
    assert (set(rolls[cut]), 0 < cut.sum() < 200) == ({40}, True)
    assert (rolls[~cut] == whole.rolls[~cut]).all()


def test_library_work_needs_no_thread_no_psutil_and_no_pillow():
    script = """
import _thread, sys, threading
sys.modules.update(psutil=None, PIL=None)
threading.Thread.start = None
import dragonwidgets as dw
bot, ur = lambda state, moves: moves[0], {"game": "ur", "tokens": 2}
match = dw.Match(seats=["expert", bot], **ur)
match.play()
print(dw.review(match), dw.odds(match.state), dw.analyze("ludo-dash"), dw.simulate(games=9, **ur))
print(dw.tournament({"a": bot, "b": "hunter"}, 2, **ur).loss, dw.compare(bot, "hunter", 2, **ur))
print(dw.train(games=1, **ur), dw.solve(**ur), dw.gym_env(**ur).reset(), dw.check("1.2", 1))
"""
    subprocess.run([sys.executable, "-c", script], check=True, stdout=subprocess.DEVNULL)


@pytest.mark.parametrize("number", [0, np.int64(1)])
def test_a_number_is_a_fault_that_shows_both_spellings(number):
    with pytest.raises(dw.BotError) as fault:
        dw.simulate("ur", 1, seats=[lambda state, moves: number, "hunter"])
    assert f"moves[{number}]" in str(fault.value)
    assert f"move.token == {number}" in str(fault.value)
