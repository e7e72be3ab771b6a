import re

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
    assert text(board, "dw-result") == "<i> wins!"
    click(board, "dw-again")
    assert board.match.history == ()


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
