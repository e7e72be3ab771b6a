import json

import pytest

import dragonwidgets as dw
from tests.kernel import click, find, find_all, resting_poses, send, text


def press(board, css_class, seat):
    find_all(board, css_class)[seat].click()


@pytest.mark.parametrize("game", ["ludo-wheel", "snakes-and-ladders", "ludo-dash", "royal-race"])
def test_two_people_and_a_bot_finish_one_match_before_a_spectator(table, kernel, store, game):
    visit = table(f"game={game}&room=1&seats=human,human,random&stop_at_win=1&tokens=1&speed=50")
    boards = [visit(), visit("guest"), visit("spectator")]
    press(boards[1], "dw-sit", 1)
    while not boards[2].match.state.over:
        for board in boards:
            click(board, "dw-roll")
            send(board, action="pick", token=0)
            send(board, action="advance")
            kernel.wait(0.15)
    kernel.wait(2)
    assert boards[0].match.state == boards[1].match.state == boards[2].match.state
    expected = resting_poses(dw.show(boards[0].match.copy()))
    assert [resting_poses(board) for board in boards] == [expected] * 3
    played = [e for e in store.entries(boards[0].match.id, 0) if e["do"] in ("roll", "move")]
    assert len(played) == len(boards[2].match.history)
    assert [text(board, "dw-warning") for board in boards] == [""] * 3


def test_nobody_acts_beyond_their_rights(table, kernel, store):
    visit = table("game=dragon-wheel&room=1&toolbar=1", dice=[6, 6])
    host, guest, spectator = visit(), visit("guest"), visit("spectator")
    press(guest, "dw-sit", 1)
    kernel.wait(1)
    click(host, "dw-roll")
    kernel.wait(1)
    store.note_visits([(host.match.id, "guest")])
    log = store.entries(host.match.id, 0)
    for board in (guest, spectator):
        click(board, "dw-move", "dw-reset", "dw-undo", "dw-rematch")
        send(board, action="pick", token=0)
        send(board, {"action": "upload"}, files=[dw.Match("ludo-wheel").to_json().encode()])
        for css_class, seat in [("dw-mode", 1), ("dw-sit", 0), ("dw-leave", 0), ("dw-to-bot", 2)]:
            press(board, css_class, seat)
    press(guest, "dw-sit", 2)
    press(host, "dw-to-bot", 1)
    press(host, "dw-from-bot", 1)
    assert store.entries(host.match.id, 0) == log


def test_racing_actions_are_played_once(table, kernel):
    visit = table("game=dragon-wheel&room=1", dice=[6, 1])
    tabs = [visit(), visit()]
    for tab in tabs:
        click(tab, "dw-roll")
    for tab in tabs:
        click(tab, "dw-move")
    rivals = [visit("first"), visit("second")]
    for rival in rivals:
        press(rival, "dw-sit", 1)
    kernel.wait(1)
    assert [len(tab.match.history) for tab in tabs] == [2, 2]
    assert [rival.match.my_seat for rival in rivals] == [1, None]


def test_the_host_seats_a_bot_for_the_absent_and_starts_a_rematch(table, kernel):
    visit = table("game=ludo-dash&room=1&seats=human,human", dice=[1, 6, 1])
    host, guest = visit(), visit("guest")
    find(guest, "dw-your-name").value = "<i>Bo"
    press(guest, "dw-sit", 1)
    guest.close()
    kernel.wait(2)
    assert text(host, "dw-company") == "Red you<i>Bo away"
    press(host, "dw-to-bot", 1)
    click(host, "dw-roll")
    kernel.wait(10)
    assert host.match.state.positions == ((-1,), (1,))
    click(host, "dw-rematch")
    assert (host.match.state.positions, host.match.my_seat) == (((-1,), (-1,)), 0)


def test_the_seed_never_reaches_a_browser(table, kernel):
    board = table("game=ludo-dash&room=1&toolbar=1")()
    click(board, "dw-roll", "dw-log", "dw-download")
    (sent,) = (data["content"]["text"] for _, data in kernel.messages if "content" in data)
    assert len(json.loads(sent)["dice"]["script"]) == 1
    assert "987654321" not in repr(kernel.messages) + repr(board._repr_mimebundle_())
