from threading import Event

import pytest

import dragonwidgets as dw
from dragonwidgets.table import coach_jobs
from tests.browser.servers import until
from tests.kernel import click, find, find_all, frame, resting_poses, send, text


def shows(board, css_class):
    return "dw-hidden" not in find(board, css_class)._dom_classes


def pointers(board):
    labels = (label for label in frame(board)["labels"] if "dw-pointer" in label["kind"])
    return {label["actor"]: label["text"] for label in labels if "landing" not in label["kind"]}


def coached(match, **options):
    dw.expert(match.rules)
    return dw.show(match, coach=True, **options)


def badly_played():
    """The person always takes the worst move."""
    match = dw.Match("ur", tokens=2, seats=["human", "expert"], seed=5)
    while not match.state.over:
        match.roll()
        advice = dw.advise(match.state)
        match.move(advice[-1][0] if advice else None)
        match.play()
    return match


@pytest.mark.parametrize("game", ["ludo-wheel", "ludo-dash", "royal-race", "ur"])
def test_a_hint_marks_each_move_until_one_is_played(kernel, game):
    rules = dw.Match(game, tokens=2, sides=[0, 1]).rules
    match = dw.Match.from_state(rules.position([[4, 9], [6, -1]], die=2), seats=["human"] * 2)
    board = coached(match, odds=True)
    assert pointers(board) == {}
    click(board, "dw-ask-hint")
    (best, chance), (other, _) = dw.advise(match.state)
    assert pointers(board).keys() == {f"token-0-{best.token}", f"token-0-{other.token}"}
    assert pointers(board)[f"token-0-{best.token}"].startswith(f"★ {str(chance * 100)[:1]}")
    assert f"Press {best.token + 1} for the best" in text(board, "dw-coach-words")
    assert "best play" in text(board, "dw-caption")
    send(board, action="pick", token=best.token)
    kernel.wait()
    assert (match.history[0].move, pointers(board)) == (best, {})
    send(board, action="hint")
    assert (pointers(board), find(board, "dw-ask-hint").disabled) == ({}, True)


@pytest.mark.parametrize("game", ["ludo-wheel", "ludo-dash", "royal-race", "ur"])
def test_a_tap_counts_though_a_hint_and_marks_crossed_it_but_not_after_an_undo(kernel, game):
    rules = dw.Match(game, tokens=2, sides=[0, 1]).rules
    match = dw.Match.from_state(rules.position([[4, 9], [6, -1]], die=2), seats=["human"] * 2)
    board = coached(match)
    tap = {"action": "pick", "token": 1, "serial": frame(board)["serial"]}
    click(board, "dw-ask-hint")
    board.marks = True
    kernel.wait()
    assert frame(board)["serial"] == tap["serial"] + 2
    send(board, tap)
    kernel.wait()
    assert [step.move.token for step in match.history] == [1]
    match.undo()
    kernel.wait()
    assert len(match.legal_moves()) == 2
    send(board, tap)
    assert not match.history


def test_without_the_option_there_is_no_coach(kernel):
    board = dw.RoyalRace(dice=[6])
    board.match.roll()
    send(board, action="hint")
    assert (find_all(board, "dw-coach"), pointers(board)) == ([], {})


def test_a_mistake_is_shown_and_tried_again_while_the_record_stays(kernel):
    match = badly_played()
    board, record, worst = coached(match), match.to_json(), dw.review(match).mistakes[0]
    end = resting_poses(board)
    click(board, "dw-open-review")
    until(lambda: shows(board, "dw-review"))
    assert "(exact)" in text(board, "dw-story")
    assert f"Lost {round(100 * worst.loss)} points" in find(board, "dw-mistake").description
    click(board, "dw-mistake")
    marks = pointers(board)
    assert (
        marks[f"token-0-{worst.best.token}"][0] + marks[f"token-0-{worst.played.token}"][0] == "★✗"
    )
    there = resting_poses(dw.show(dw.Match.from_state(worst.state)))
    assert all(resting_poses(board)[name] == there[name] for name in there if "token" in name)
    click(board, "dw-try")
    send(board, action="pick", token=worst.best.token)
    kernel.wait()
    assert board._presenter.match.history[0] == (
        worst.state,
        worst.state.after(worst.best),
        worst.best,
    )
    assert "only a try" in text(board, "dw-coach-words")
    assert (board.match, match.to_json()) == (match, record)
    click(board, "dw-open-review")
    assert (shows(board, "dw-review"), resting_poses(board)) == (True, end)
    match.reset()
    assert (shows(board, "dw-review"), shows(board, "dw-open-review")) == (False, False)


def test_a_game_without_choices_was_all_luck(kernel):
    match = dw.Match("snakes-and-ladders", seats=["random"] * 2, names=["<b>", "Bo"], seed=1)
    match.play()
    board = coached(match)
    assert not shows(board, "dw-ask-hint")
    click(board, "dw-open-review")
    until(lambda: shows(board, "dw-review"))
    assert "It was all luck!" in text(board, "dw-accounts")
    assert f"{match.names[match.state.winner]} had the most luck" in text(board, "dw-accounts")
    assert not shows(board, "dw-mistake")


def test_an_expert_studies_off_the_loop_says_so_and_then_moves(kernel, threads, monkeypatch):
    go, study = Event(), coach_jobs._study
    monkeypatch.setattr(coach_jobs, "_study", lambda rules: go.wait(60) and study(rules))
    rules = dw.Match("ur", tokens=2, finish="clamp").rules
    match = dw.Match.from_state(rules.position([[4, 9], [6, -1]], die=2), seats=["expert", "human"])
    board = dw.show(match)
    until(lambda: "studying" in text(board, "dw-studying"))
    kernel.wait()
    assert match.history == ()
    go.set()
    until(lambda: match.history)
    kernel.wait()
    assert (match.history[0].move.captures, shows(board, "dw-studying")) == (((1, 0),), False)


def test_a_review_stays_open_while_the_others_race_on(kernel):
    match = dw.Match("snakes-and-ladders", seats=["random"] * 3, seed=1)
    match.play()
    board, rolls = coached(match), len(match.history)
    click(board, "dw-open-review")
    until(lambda: shows(board, "dw-review"))
    kernel.wait(10)
    assert (len(match.history) > rolls, shows(board, "dw-review")) == (True, True)
