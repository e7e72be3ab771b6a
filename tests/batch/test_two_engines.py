"""The rules are written twice. These tests hold the fast ones to the readable ones."""

from random import Random

import numpy as np
from hypothesis import example, given, settings
from hypothesis import strategies as st

import dragonwidgets as dw
from dragonwidgets.batch.loop import Batch
from dragonwidgets.batch.positions import Positions, Turn, streaks
from dragonwidgets.batch.streams import game_keys, game_rolls
from dragonwidgets.chances.evaluator import player_of
from dragonwidgets.engine.state import advance, legal_moves, with_die
from tests.tables import tables


@settings(max_examples=40)
@given(tables())
@example(("royal-race", {"seats": ["expert", "hunter", "random", "expert"], "seed": 1}))
@example(("royal-race", {"seats": ["expert"] * 3, "seed": 2, "tokens": 3, "blockades": True}))
@example(("ur", {"seats": ["expert"] * 2, "seed": 3, "sides": [1, 0], "tokens": 2}))
@example(("ludo", {"seats": ["easy", "medium", "hard"], "seed": 4}))
@example(("goose", {"seats": ["easy"] * 6, "seed": 5}))
def test_a_batch_equals_plain_games_move_for_move(table):
    game, options = table
    keys, seats = game_keys(options["seed"], range(6)), options["seats"]
    states, rolls = [dw.Match(game, **options).state] * 6, []
    rolls += [game_rolls(states[0].rules, row) for row in keys.T]
    batch, players = Batch(states[0], keys), [player_of(dw.Seat(bot, bot)) for bot in seats]
    for step in range(400):
        won = batch.step(step % len(seats), players[step % len(seats)].policy).tolist()
        for index, state in enumerate(states):
            if state.winner is None and state.turn == step % len(seats):
                die, luck = next(rolls[index])
                moves = legal_moves(state := with_die(state, die))
                move = players[state.turn].choose(state, moves, luck) if moves else None
                state = states[index] = advance(state, move)
                assert (index in won) == (state.winner is not None)
            assert batch.positions[..., index].tolist() == [list(row) for row in state.positions]
        if all(state.winner is not None for state in states):
            break


def crowded_state(rules, seat, random):
    """Tokens huddle round one cell, so that rules which play seldom meets come up often."""
    near, paths = random.randrange(rules.last), [rules.spec.paths[side] for side in rules.sides]
    huddle, taken = paths[seat][near : near + 7], set()

    def place(path):
        nearby = [path.index(point) for point in huddle if point in path] or [0]
        at = random.choice([-1, rules.last - random.randrange(4), *random.choices(nearby, k=3)])
        if not rules.stacking and -1 < at < rules.goal:
            at = -1 if path[at] in taken else at
            taken.add(path[at])
        return at

    rows = [[place(path) for _ in range(rules.tokens)] for path in paths]
    rows = [row if min(row) < rules.goal else [-1, *row[1:]] for row in rows]
    if random.random() < 0.15:
        rows[seat] = [-1, *random.choices([-1, rules.last], k=rules.tokens - 1)]
    for row in rows if rules.goal_cells else ():
        row[:] = [-1 if at >= rules.goal and at in row[:n] else at for n, at in enumerate(row)]
    misses = [random.randint(0, rules.most_missed) * (s != seat) for s in range(rules.players)]
    die = random.choice([*rules.rolls, rules.top])
    return rules.position(rows, seat, die, sixes=random.choice(streaks(rules)), misses=misses)


# Only a jump can set a token down on a blockade, so here many squares lead to their neighbours.
ONTO_BLOCKADES = {"tokens": 4, "captures": True, "blockades": True, "six_again": True}
ONTO_BLOCKADES |= {"jumps": {square: square + 1 for square in range(2, 99, 2)}}


@settings(max_examples=80)
@given(tables(), st.randoms(use_true_random=True))
@example(("snakes-and-ladders", ONTO_BLOCKADES), Random(1))
def test_both_allow_the_same_moves_with_the_same_results_in_crowded_positions(table, random):
    rules = dw.Match(table[0], **table[1]).rules
    seat = random.randrange(rules.players)
    states = [crowded_state(rules, seat, random) for _ in range(100)]
    positions = np.stack([np.array(state.positions) for state in states], axis=2)
    misses = np.transpose([state.misses for state in states])
    games = Positions(rules, positions, seat, [state.sixes for state in states], misses)
    turn = Turn(games, seat, np.array([rules.rolls.index(state.die) for state in states], np.uint8))
    chosen, afters = np.zeros_like(turn.legal), []
    for index, state in enumerate(states):
        moves = state.legal_moves()
        assert [move.token for move in moves] == np.flatnonzero(turn.legal[:, index]).tolist()
        afters.append(state.after(move := random.choice(moves) if moves else None))
        chosen[:, index] = [move is not None and move.token == t for t in range(rules.tokens)]
    won = turn.play(chosen)
    for index, after in enumerate(afters):
        assert games.positions[..., index].tolist() == [list(row) for row in after.positions]
        assert won[index] == (after.winner == seat)
        if not won[index]:
            assert games.turn[index] == after.turn
            assert games.sixes[index] == min(after.sixes, 2 * rules.three_sixes)
            assert tuple(games.misses[:, index]) == after.misses
