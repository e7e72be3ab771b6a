import re
import subprocess
import sys

import numpy as np
import pytest

import dragonwidgets as dw
from dragonwidgets.boards.tabletop.dice import Dice
from dragonwidgets.rulebook.wording import TWO_DICE
from tests.kernel import click, find, frame, resting_poses, send, text
from tests.rulebook.test_game import POND
from tests.tables import bot_step, seeded_table


@pytest.mark.parametrize("seed", range(5))
def test_any_game_is_played_out_on_it_by_bots(kernel, seed):
    game, options = seeded_table(seed)
    board = dw.Tabletop(game, speed=20, toolbar=True, **options)
    click(board, "dw-log", "dw-marks")
    kernel.wait(6)
    assert len(board.match.history) > 8
    assert text(board, "dw-warning") == ""
    board.heatmap({1: 1})
    names = {
        child.name for part in board.renderer.scene.children for child in (part, *part.children)
    }
    assert {re.sub(r"\d+$", "0", name) for name in frame(board)["poses"]} <= names


def test_each_choice_shows_where_it_lands_and_a_tap_there_plays_it(kernel):
    start = POND.rules.position([[2, 4, -1], [-1, -1, -1]])
    board = dw.show(dw.Match.from_state(start, dice=[2]))
    click(board, "dw-roll")
    kernel.wait()
    assert text(board) == "Mallard rolled 2. Tap a token, or where it lands."
    poses = resting_poses(board)
    assert poses["landing-0"]["at"] == poses["token-0-1"]["at"]
    landings = [pick["token"] for pick in frame(board)["picks"] if "landing" in pick["actor"]]
    assert sorted(landings) == [1, 2]  # where the first would land, a tap means the second
    send(board, action="pick", token=1)
    kernel.wait()
    assert resting_poses(board)["token-0-1"]["at"] == poses["landing-1"]["at"]
    assert resting_poses(board)["landing-1"] == {"visible": False}


def test_a_roll_of_0_is_a_roll(kernel):
    board = dw.Tabletop("ur", seats=["human"] * 2, dice=[0], toolbar=True)
    click(board, "dw-roll", "dw-log")
    kernel.wait()
    assert (text(board), text(board, "dw-die")) == (
        "Light rolled 0 and stays put. Dark to roll.",
        "0",
    )
    assert text(board, "dw-moves") == "1Light rolled 0 and passed."
    waiting = dw.show(dw.Match.from_state(board.match.state.rolled(0), seats=["human"] * 2))
    assert text(waiting) == "Dark rolled 0. No move."
    kernel.wait()
    assert waiting.match.state.turn == 0


def test_the_rules_and_the_result_have_their_cards(kernel):
    board = dw.Tabletop(dw.Game.track(6, title="<b>Hop"), dice=[6], names=["<i>", "B"])
    assert text(board, "dw-title") == "<b>Hop"
    click(board, "dw-rules")
    assert "dw-hidden" not in find(board, "dw-how")._dom_classes
    assert "to square 6" in text(board, "dw-sentences")
    click(board, "dw-got-it", "dw-roll")
    kernel.wait()
    assert text(board, "dw-result") == "🏆<i> wins!In round 1"
    click(board, "dw-again")
    assert board.match.history == ()


def test_a_new_match_is_asked_about_while_one_is_under_way(kernel):
    board = dw.Tabletop("goose", seed=1)
    click(board, "dw-roll")
    kernel.wait()
    for answer, steps in (("dw-keep", 2), ("dw-start-again", 0)):
        click(board, "dw-start-again", "dw-reset")  # the first comes late, and is none
        assert "dw-hidden" not in find(board, "dw-sure")._dom_classes
        click(board, answer)
        assert len(board.match.history) == steps
        assert "dw-hidden" in find(board, "dw-sure")._dom_classes


def test_the_status_has_the_label_and_the_turns_that_are_missed(kernel):
    game = dw.Game.track(24, labels={3: "<i>雨", 5: "Fly"}, miss={3: 2}, jumps={5: 9}, again=[5])
    board = dw.Tabletop(game, dice=[3, 5, 1], toolbar=True)
    statuses = []
    for _ in range(3):
        click(board, "dw-roll")
        kernel.wait()
        statuses.append(text(board))
    assert statuses == [
        "Red moved to 3. Red misses two turns. <i>雨 Blue to roll.",
        "Blue went from 5 to 9. Fly Roll again.",
        "Blue moved to 10. Blue to roll.",
    ]
    assert "Red misses 1" in text(board, "dw-players")


@pytest.mark.parametrize("game", ["ludo", "royal-race"])
def test_forced_moves_are_played_automatically_only_when_that_is_asked_for(kernel, game):
    for auto_move in (False, True):
        board = dw.show(dw.Match(game, seats=["human"] * 2, dice=[6, 6]), auto_move=auto_move)
        for _ in range(2):
            click(board, "dw-roll")
            kernel.wait()
        assert (max(board.match.state.positions[0]), board.match.state.die) == (auto_move - 1, 6)


def test_a_stack_with_a_choice_is_fanned_out(kernel):
    def apart(die):
        rules = dw.Match("ludo", seats=["human"] * 2).rules
        state = rules.position([[8, 8, 20, -1], [-1] * 4], die=die)
        poses = resting_poses(dw.show(dw.Match.from_state(state)))
        return np.linalg.norm(np.subtract(poses["token-0-0"]["at"], poses["token-0-1"]["at"]))

    assert apart(None) < 0.5 < 0.85 < apart(2)


def test_no_board_needs_pillow():
    code = "import sys; sys.modules['PIL'] = None; import dragonwidgets as dw\n"
    code += "for game in dw.games: dw.show(dw.Match(game))"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_dice_show_the_roll():
    def up(pose):
        x, y, z, w = pose["facing"]
        return np.array([2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x)]).round(
            3
        )

    pips = {(0, 1, 0): 1, (0, 0, 1): 2, (1, 0, 0): 3, (-1, 0, 0): 4, (0, 0, -1): 5, (0, -1, 0): 6}
    for variety in range(6):
        for roll in range(2, 13):
            poses = Dice(TWO_DICE).poses(roll, variety, 0).values()
            assert sum(pips[tuple(up(pose))] for pose in poses) == roll
        for roll in range(5):
            poses = Dice(dw.games["ur"].rules.faces).poses(roll, variety, 0).values()
            assert sum(up(pose)[1] == 1 for pose in poses) == roll


def test_a_board_with_a_look_of_its_own_leaves_other_dice_to_the_tabletop(kernel):
    with pytest.raises(dw.OptionError, match=r"dw.Tabletop\('ludo-dash'"):
        dw.LudoDash(faces=8)
    assert isinstance(dw.show(dw.Match("royal-race", tokens=6)), dw.Tabletop)
    board = dw.RoyalRace(tries=3, six_again="always", seats=["hunter"] * 2, seed=1)
    assert text(board, "dw-house-rules") == "House rules: any 6 rolls again; three tries to enter."
    bot_step(board.match)


def test_the_fullest_table_keeps_to_the_budget_of_widgets(kernel):
    before = kernel.widgets
    dw.Tabletop(dw.Game.track(30, tokens=8, jumps={3: 9}), seats=["human"] * 6)
    assert kernel.widgets - before <= 150
