"""A board as an ordinary widget: its traits, its layout and its scene."""

import ipywidgets
import numpy as np
import pytest
import pythreejs
import traitlets

import dragonwidgets as dw
from tests.kernel import click, find, find_all, frame, resting_poses, send, text

every_board = pytest.mark.parametrize("game", ["ludo-wheel", "ludo-dash", "royal-race", "ludo"])


def board_of(game, dice=(6, 1, 2), **options):
    return dw.show(dw.Match(game, seats=["human"] * 2, tokens=1, dice=dice), **options)


def watch(board, trait):
    seen = []
    board.observe(lambda change: seen.append(change.new), trait)
    return seen


@every_board
def test_a_slider_the_toolbar_and_the_board_share_one_speed(kernel, game):
    board, slider = board_of(game, toolbar=True), ipywidgets.FloatSlider(1)
    ipywidgets.link((slider, "value"), (board, "speed"))
    slider.value = 3
    assert find(board, "dw-speed").description == "Speed 3\u00d7"
    click(board, "dw-speed")
    assert (board.speed, slider.value) == (4, 4)


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("speed", 0, "speed"),
        ("odds", "yes", "odds"),
        ("disabled", None, "disabled"),
        ("tokens", 2, r"Assign board\.match"),
        ("winner", 0, r"Assign board\.match"),
        ("match", "ur", "must be a Match"),
        ("match", dw.Match("ur"), "cannot show The Royal Game of Ur"),
        ("match", dw.Match("royal-race", faces=8), "ordinary die"),
    ],
)
def test_a_refusal_is_ours_and_traitlets_too_and_changes_nothing(kernel, name, value, message):
    board = dw.RoyalRace()
    before = getattr(board, name, None)
    with pytest.raises(dw.OptionError, match=message) as refusal:
        setattr(board, name, value)
    assert isinstance(refusal.value, traitlets.TraitError)
    assert getattr(board, name, None) is before


@pytest.mark.parametrize("options", [{"hud": 3}, {"layout": "wide"}, {"speed": -1}])
def test_a_refused_option_leaves_no_widget_behind(kernel, options):
    with pytest.raises(dw.OptionError, match=next(iter(options))):
        dw.LudoDash(**options)
    assert kernel.widgets == 0


@every_board
def test_strips_come_and_go_on_a_live_board_and_leave_nothing(kernel, game):
    board = board_of(game)
    plain = kernel.widgets
    for name in ("toolbar", "odds", "coach"):
        setattr(board, name, True)
        assert len(find_all(board, f"dw-{name}")) == 1
    assert "%" in text(board, "dw-chances")
    board.toolbar = board.odds = board.coach = False
    kernel.wait()
    assert (kernel.widgets, find_all(board, "dw-odds")) == (plain, [])


@every_board
def test_state_changes_only_when_the_pieces_rest(kernel, game):
    start = dw.Match(game, sides=[0, 1], tokens=1).rules.position([[1], [-1]], die=5)
    board = dw.show(start)
    kernel.wait()
    seen = watch(board, "state")
    board.match.move()
    kernel.wait(0.2)
    assert (seen, board.state) == ([], start)
    kernel.wait()
    assert [state.positions[0] for state in seen] == [(6,)]


@every_board
def test_state_follows_undo_reset_an_upload_and_another_match(kernel, game):
    board = board_of(game, toolbar=True)
    first, matches = board.match, watch(board, "match")
    opening = board.state

    def at_rest():
        kernel.wait()
        return board.state

    for go_back in (lambda: click(board, "dw-undo"), first.reset):
        first.roll()
        first.move()
        assert at_rest().positions[0] == (0,)
        record = first.to_json().encode()
        go_back()
        assert at_rest() == opening
    send(board, {"action": "upload"}, [record])
    assert at_rest().positions[0] == (0,)
    assert matches == [board.match] != [first]
    board.match = other = dw.Match(game, seats=["human"] * 3, tokens=2)
    assert at_rest() is other.state
    assert "token-2-1" in resting_poses(board)


def test_an_observer_can_play_the_match(kernel, capsys):
    board = dw.RoyalRace(
        seats=["human", "hunter"], tokens=1, seed=1, speed=np.int8(9), odds=np.False_
    )
    match = board.match

    def play(_=None):
        if match.state.turn == 0 and match.state.die is None and not match.state.over:
            match.roll()
            match.move()

    board.observe(play, "state")
    play()
    kernel.wait(600)
    assert (board.winner is None, capsys.readouterr().err) == (False, "")


def test_a_mode_switch_is_a_new_match(kernel):
    board = dw.DragonWheel()
    matches, states = watch(board, "match"), watch(board, "state")
    find_all(board, "dw-mode")[1].click()
    kernel.wait()
    assert [each.rules.game for each in (*matches, *states)] == ["snakes-and-ladders"] * 2


def test_an_observer_of_the_winner_finds_the_last_state_and_undo_takes_it_back(kernel):
    rules = dw.Match("ur", tokens=1).rules
    start = rules.position([[rules.last - 1], [0]])
    board, seen = dw.show(dw.Match.from_state(start, seats=["human"] * 2, dice=[1])), []
    board.observe(lambda change: seen.append((change.new, board.state.over)), "winner")
    for action in (board.match.roll, board.match.move, board.match.undo):
        action()
        kernel.wait()
    assert seen == [(0, True), (None, False)]


def test_an_observer_that_raises_is_shown_and_stops_neither_play_nor_the_next(kernel, capsys):
    def broken(_):
        raise KeyError("<b>")

    board = dw.RoyalRace(seats=["hunter"] * 2, tokens=1, seed=1, speed=1000)
    board.observe(broken, "state")
    seen = watch(board, "state")
    kernel.wait(600)
    assert seen[-1].over
    assert "An observer of state failed" in text(board, "dw-fault")
    assert 'raise KeyError("<b>")' in text(board, "dw-fault")
    assert "Traceback" in capsys.readouterr().err
    board.unobserve(broken, "state")
    board.match.reset()
    kernel.wait()
    assert not capsys.readouterr().err


@every_board
def test_a_disabled_board_takes_moves_from_code_alone(kernel, game):
    board = board_of(game, toolbar=True, disabled=True)
    match = board.match
    click(board, "dw-roll")
    assert (match.history, find(board, "dw-roll").disabled) == ((), True)
    match.roll()
    match.move()
    kernel.wait()
    click(board, "dw-undo", "dw-reset")
    send(board, {"action": "upload"}, [dw.Match(game).to_json().encode()])
    assert (board.match, board.state.positions[0]) == (match, (0,))
    board.disabled = False
    click(board, "dw-roll")
    assert len(match.history) > 2


def test_a_browser_cannot_set_a_trait(kernel):
    board = dw.RoyalRace(disabled=True)
    board.set_state({"disabled": False, "speed": 9})
    assert (board.disabled, board.speed) == (True, 1)


def test_a_shared_layout_outlives_a_board(kernel):
    shared = ipywidgets.Layout(width="300px")
    boards = dw.LudoDash(layout=shared), dw.RoyalRace(layout={"width": "480px"})
    assert [board.layout.width for board in boards] == ["300px", "480px"]
    for board in boards:
        board.close()
    assert (kernel.widgets, shared.comm is None) == (1, False)


@pytest.mark.parametrize("game", ["snakes-and-ladders", "ludo-dash", "royal-race", "ludo", "ur"])
def test_a_cells_point_is_where_a_token_stands_on_it(kernel, game):
    rules = dw.Match(game, sides=[0, 1], tokens=1).rules
    board = dw.show(rules.position([[2], [8]]))
    for seat, cell in enumerate((3, 9)):
        stands = frame(board)["poses"][f"token-{seat}-0"]["at"]
        assert board.point(cell, seat) == pytest.approx(stands, abs=0.3)
    with pytest.raises(dw.OptionError, match=f"from 1 to {rules.last + 1}"):
        board.point(0)


def test_other_rules_keep_a_users_mesh_and_camera(kernel):
    board, mine = dw.Tabletop("ur"), pythreejs.Object3D()
    board.renderer.scene.add(mine)
    board.renderer.camera.position = (1, 9, 2)
    board.match = dw.Match("ludo")
    assert (board.renderer.scene.children[-1], board.renderer.camera.position) == (mine, (1, 9, 2))
    board.close()
    assert mine.comm is not None
