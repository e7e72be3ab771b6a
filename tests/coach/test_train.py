import json
import pickle
from pathlib import Path

import numpy as np
import pytest

import dragonwidgets as dw
from dragonwidgets.chances import evaluator_file, experts
from dragonwidgets.chances.evaluator import _experts, exam_by
from dragonwidgets.chances.learnt.network import Network
from dragonwidgets.chances.lookahead import States
from dragonwidgets.slow import finish
from tests.tables import seeded_table

pytestmark = pytest.mark.xdist_group("training")  # so that `learnt` is trained once
DATA = Path(__file__).parents[1] / "data"


@pytest.fixture(scope="module")
def learnt():
    return dw.train("ur", tokens=2, games=3_000, seed=1)


def test_it_learns_moves_and_chances_that_are_close_to_the_truth(learnt):
    best = dw.solve("ur", tokens=2)
    assert best.loss(learnt, 300) < 0.002 < 0.01 < best.loss("hunter", 300)
    states = exam_by(best, 200, 1).states
    assert np.mean([abs(learnt.chances(s)[0] - best.chances(s)[0]) for s in states]) < 0.02
    assert not learnt.exact
    assert "estimated" in repr(learnt)


def test_the_learning_curve_rises_and_is_plotted(learnt):
    first, *_, last = learnt.curve
    assert (first.games, last.games >= 3_000) == (0, True)
    assert last.win_rate > max(0.55, first.win_rate)
    assert last.error < first.error
    assert len(learnt.plot().lines[0].get_xdata()) == len(learnt.curve)


def test_games_and_a_seed_repeat_exactly():
    one, again, other = (dw.train("ur", tokens=2, games=200, seed=seed) for seed in (1, 1, 2))
    assert np.array_equal(one._knowledge.numbers, again._knowledge.numbers)
    assert not np.array_equal(one._knowledge.numbers, other._knowledge.numbers)


def test_the_gradient_is_the_slope_of_the_loss():
    match = dw.Match("ludo-dash", tokens=2, seats=["hunter"] * 3, seed=1)
    match.play()
    chance = np.random.default_rng(0)
    network = Network.untrained(match.rules, chance, (24, 16, 8))
    network.weights += chance.normal(0, 0.02, len(network.weights))
    rows = network.features(States.of([step.before for step in match.history[::10]]))
    targets = chance.dirichlet(np.ones(3), rows.shape[1])

    def loss(layer, change):
        moved = network.copy()
        moved.matrices[layer] += change
        return -(targets * np.log(moved.forward(rows).chances)).sum(axis=1).mean()

    for layer, gradient in enumerate(network.gradients(network.forward(rows), targets)):
        step = 3e-5 * np.sign(gradient)
        slope = (loss(layer, step) - loss(layer, -step)) / 6e-5
        assert slope == pytest.approx(abs(gradient).sum(), rel=0.02)


def test_the_ur_expert_knows_the_solved_game():
    expert = dw.expert("ur")
    for tokens, truth in [
        ([[-1] * 7] * 2, 0.5154047),
        ([[3, 7, -1, -1, 14, 14, 14], [2, 9, 12, -1, -1, 14, 14]], 0.5592483),
        ([[0, 1, 2, 3, 5, -1, -1], [3, 7, 10, -1, -1, -1, 14]], 0.3303757),
    ]:
        assert expert.chances(expert.rules.position(tokens))[0] == pytest.approx(truth, abs=0.003)
    assert "fitted to the solved game" in expert.basis
    # With five tokens each in the goal, it is the game for two tokens.
    small = dw.solve("ur", tokens=2)
    for state in exam_by(small, 200, 1).states[:50]:
        rows = [[*row, *[14] * 5] for row in state.positions]
        same = expert.rules.position(rows, state.turn, die=state.die)
        assert expert.chances(same) == pytest.approx(small.chances(state), abs=0.01)


@pytest.mark.parametrize("seed", range(6))
def test_the_expert_plays_any_game(seed, capsys):
    game, options = seeded_table(seed, most_seats=4, most_tokens=5)
    match = dw.Match(game, **options | {"seats": ["expert"] * len(options["seats"])})
    for _ in range(30):
        if match.state.winner is None:
            match.roll()
            match.move(match.bot_move())
    chances = dw.review(match).chances
    assert chances.sum(axis=1) == pytest.approx(1)
    assert chances.min() >= 0


def test_for_a_new_game_it_prepares_itself_once_and_says_so(capsys):
    def play():
        _experts.clear()
        result = dw.simulate("ur", 20, seats=["expert", "random"], tokens=5, seed=1)
        return result.rolls.tolist(), "".join(capsys.readouterr())

    (first, said), (second, said_again) = play(), play()
    assert "Preparing the expert for The Royal Game of Ur for 2 players with 5 tokens" in said
    assert (second, "Preparing" in said_again) == (first, False)


def test_the_presets_experts_ship_and_are_small():
    for name, game in dw.games.items():
        if game.rules.tokens > 1:
            known = finish(experts.knowledge_for(game.rules), None)
            assert known.method == "fitted" or known.games > 10_000, name
    sizes = [file.stat().st_size for file in experts.SHIPPED.iterdir()]
    assert (max(sizes) < 150_000, sum(sizes) < 560_000) == (True, True)


@pytest.mark.parametrize(
    ("game", "rival", "floor"),
    [("royal-race", "furthest", 0.42), ("ludo", "hunter", 0.3), ("ur", "hunter", 0.75)],
)
def test_the_expert_wins_enough(game, rival, floor):
    rivals = dict.fromkeys("abc"[: dw.games[game].rules.players - 1], rival)
    result = dw.tournament({"expert": "expert", **rivals}, 400, game=game, seed=77)
    assert result.win_rate["expert"] > floor


@pytest.mark.parametrize(
    ("game", "options"),
    [("ludo", {"players": 2, "tokens": 3}), (dw.Game.track(40, captures=True, tokens=3), {})],
)
def test_an_expert_that_is_trained_on_first_use_is_strong(game, options, monkeypatch):
    monkeypatch.setattr(experts, "_WORK", 300_000_000)
    expert = dw.expert(game, **options)
    bots, tokens = {"expert": expert, "hunter": "hunter"}, expert.rules.tokens
    assert not expert.exact
    assert dw.tournament(bots, 600, game=game, tokens=tokens, seed=1).win_rate["expert"] > 0.58


@pytest.mark.parametrize("game", ["royal-race", "ur"])
def test_one_expert_plays_hints_and_reviews(game):
    expert = dw.expert(game)
    match = dw.Match(game, seats=["expert"] * expert.rules.players, seed=1)
    match.play()
    for before, _, move in filter(lambda step: step.move, match.history):
        assert move == expert(before, before.legal_moves()) == dw.advise(before)[0][0]
    assert not any(dw.review(match).loss)
    assert expert.loss("expert", 300) == 0
    batched, one_by_one = (
        dw.simulate(game, 3, seats=[bot, "hunter", *match.seats[2:]], seed=1).rolls.tolist()
        for bot in (pickle.loads(pickle.dumps(expert)), lambda state, moves: expert(state, moves))
    )
    assert batched == one_by_one


def test_seconds_in_which_no_game_ends_are_refused_in_plain_words(monkeypatch):
    monkeypatch.setattr("dragonwidgets.coach.training._LEAST_PATIENCE", 0)
    with pytest.raises(dw.OptionError, match=r"seconds=0\.001 is too short.*not one game"):
        dw.train("ludo", seconds=0.001)
    monkeypatch.undo()
    assert "from 0 games" not in repr(dw.train("ur", tokens=1, seconds=0.001))


def test_an_evaluator_is_saved_and_pickled_whole(learnt, tmp_path):
    state = dw.Match("ur", tokens=2).rules.position([[3, 8], [5, -1]], die=2)
    for evaluator in (learnt, dw.solve("ur", tokens=2)):
        evaluator.save(tmp_path / "file")
        for copy in (dw.Evaluator.load(tmp_path / "file"), pickle.loads(pickle.dumps(evaluator))):
            assert (copy.chances(state), repr(copy)) == (evaluator.chances(state), repr(evaluator))


@pytest.mark.parametrize(
    ("name", "chance"),
    [
        ("solved-v1", 0.495799),
        ("trained-v1", 0.511158),
        ("trained-v2", 0.507950),
        ("trained-v3", 0.502467),
    ],
)
def test_stored_files_keep_their_values_also_when_saved_again(name, chance, tmp_path):
    stored = dw.Evaluator.load(DATA / f"{name}.evaluator")
    stored.save(tmp_path / "file")
    state = stored.rules.position([[3, 5], [4, -1]], turn=1)
    assert stored.chances(state)[0] == pytest.approx(chance, abs=1e-5)
    assert dw.Evaluator.load(tmp_path / "file").chances(state) == stored.chances(state)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"units": [8, 5]}, "needs .* numbers"),
        ({"units": []}, "number of layers"),
        ({"units": [10**9]}, "units must be"),
        ({"units": 8}, "was edited"),
        ({"bits": 32}, "needs .* numbers"),
        ({"bits": "16"}, "was edited"),
        ({"method": "guessed"}, "no method"),
    ],
)
def test_a_network_of_an_impossible_shape_is_refused(fields, message):
    line, _, data = (DATA / "trained-v3.evaluator").read_bytes().partition(b"\n")
    header = json.loads(line) | fields
    del header["sha256"]
    header["sha256"] = evaluator_file._digest(header, data)
    with pytest.raises(dw.RecordError, match=message):
        evaluator_file.loads(json.dumps(header).encode() + b"\n" + data)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[:-8], "cut short"),
        (lambda data: data.replace(b'"tokens": 2', b'"tokens": 3'), "checksum"),
        (lambda data: data.replace(b'"version": 1', b'"version": 99'), "Upgrade"),
        (lambda data: pickle.dumps(print), "not an evaluator"),
        (lambda data: b"", "not an evaluator"),
    ],
)
def test_a_damaged_file_is_refused(damage, message, tmp_path):
    (tmp_path / "file").write_bytes(damage((DATA / "trained-v1.evaluator").read_bytes()))
    with pytest.raises(dw.RecordError, match=message):
        dw.Evaluator.load(tmp_path / "file")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seconds": 1, "games": 1}, "not both"),
        ({"seconds": float("nan")}, "seconds must be"),
        ({"seconds": 0}, "seconds must be"),
        ({"games": 0}, "games must be"),
        ({"players": 3}, "from 2 to 2"),
        ({"second": 3}, "Did you mean 'seconds'"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(dw.OptionError, match=message):
        dw.train("ur", **options)
