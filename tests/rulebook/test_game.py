import pickle
import tomllib
from itertools import islice
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest

import dragonwidgets as dw
from dragonwidgets.rulebook.wording import TWO_DICE, how_to_play
from tests.tables import made_game

DATA = Path(__file__).parents[1] / "data"
PATHS = [[(3, 0), (0, 0), (0, 1), (9, 1)], [(3, 2), (0, 2), (0, 1), (9, 1)]]
POND = dw.Game(
    "Duck Pond",
    paths=PATHS,
    safe=[(3, 1)],
    again=[(3, 1), (6, 1)],
    names=["Mallard", "Teal"],
    colours=["#35cf8d", "#4da3ff"],
    tokens=3,
    faces=4,
    captures=True,
)


def test_a_new_game_has_the_plainest_rules():
    rules = dw.Game("Plain", PATHS).rules
    assert (rules.tokens, rules.finish, rules.captures, rules.stop_at_win) == (
        1,
        "exact",
        False,
        True,
    )
    assert [rules.position([[-1], [-1]], die=d).legal_moves()[0].end for d in (1, 6)] == [0, 5]
    assert rules.chances == dict.fromkeys(range(1, 7), 1 / 6)


def test_replace_makes_another_game_and_takes_dependent_rules_along():
    assert (POND.replace(tokens=2).rules.tokens, POND.rules.tokens) == (2, 3)
    assert POND.replace() == POND != POND.replace(title="Mere")
    assert POND.replace(faces=8).rules.enter_on == tuple(range(1, 9))
    assert dw.games["ludo"].replace(faces=8).rules.enter_on == (8,)
    assert not dw.games["ludo"].replace(captures=False).rules.safe
    assert POND.replace(captures=False).replace(captures=True) == POND
    assert not dw.games["royal-race"].replace(captures=True).rules.safe
    assert dw.Game.track(30, jumps={3: 9}).replace(squares=50).rules.jumps == ((3, 9),)
    assert dw.Match(dw.games["ur"].replace()).rules == dw.Match("ur").rules
    assert dw.Game("ur", PATHS).rules.game != "ur"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (
            {"paths": [PATHS[0], [(3, 2), (1, 1)]]},
            r"paths\[1\]\[1\], \(1, 1\), is not in line with \(3, 2\)",
        ),
        (
            {"paths": [[(0, 1), (2, 1), (1, 0), (1, 2)]] * 2},
            r"paths\[0\] crosses itself at \(1, 1\)",
        ),
        ({"paths": [PATHS[0], PATHS[1][:-1]]}, r"paths\[1\] has 5 cells.*equally long"),
        ({"paths": [[(0, 0), (0, 0)]] * 2}, "repeats the point"),
        ({"scenery": {2: 4}}, "^scenery: .*numbered squares"),
        ({"paths": [[(0, 0), (1, 2, 3)]] * 2}, r"paths\[0\]\[1\] must be \(column, row\)"),
        ({"paths": [[(0, 0), (10**9, 0)]] * 2}, "column of paths.* 0 to 199"),
        ({"paths": PATHS[:1]}, "two sides or more"),
        ({"paths": PATHS * 5}, "8 entries at most"),
        ({"safe": [(3, 1), (7, 7)]}, r"safe\[1\], \(7, 7\), is on no path"),
        ({"again": [(5, 0)]}, r"again\[0\], \(5, 0\), is on no path"),
        ({"names": ["One"]}, "2 sides, but names lists 1"),
        ({"colours": ["red;", "#fff"]}, r"colours\[0\] must be a colour"),
        ({"tokens": 9}, "1 to 8"),
        ({"faces": 101}, "2 to 100"),
        ({"faces": {0: 1}}, "two different rolls"),
        ({"faces": {1: 0.5, 2: 0.5}}, "weight of the roll 1 must be a whole number"),
        ({"faces": range(10**9)}, "0 to 100"),
        ({"faces": TWO_DICE}, "trapped for ever.*bounce"),
        ({"faces": 20, "finish": "bounce"}, "bounce back off"),
        ({"jumps": {2: 5}}, "numbered squares"),
        ({"stacking": False, "start_on_board": True}, "needs stacking"),
        ({"captues": True}, "Did you mean 'captures'"),
    ],
)
def test_a_mistake_is_named(changes, message):
    with pytest.raises(dw.OptionError, match=message):
        POND.replace(**changes)


@pytest.mark.parametrize(
    "rules", [{"stacking": False, "faces": [0, 1]}, {"blockades": True, "tokens": 2}]
)
def test_a_game_that_can_lock_up_is_refused_with_the_position(rules):
    head_on = [[(0, 0), (7, 0)], [(7, 0), (0, 0)]]
    with pytest.raises(dw.OptionError, match=r"lock up: with (Red|Blue) on \(\d, 0\), "):
        dw.Game("Bridge", head_on, **rules)
    dw.Game("Bridge", head_on, stacking=False, tokens=2)  # a six-sided die can always leap


def test_the_limits_can_be_reached():
    game = dw.Game.track(
        2_000, names=list("ABCDEFGH"), tokens=8, faces=100, finish="clamp", captures=True
    )
    played = dw.simulate(game, 3, seats=["random", "hunter"] * 4, seed=1)
    assert played.rolls.min() > 8 * 20
    with pytest.raises(dw.OptionError, match="2 to 2,000"):
        dw.Game.track(10**9)
    with pytest.raises(dw.OptionError, match="150 jumps at most"):
        dw.Game.track(2_000, jumps={square: square + 1 for square in range(2, 1_000, 2)})


def test_a_random_bot_is_fair_among_seven_moves_and_a_weighted_die_keeps_its_weights():
    from dragonwidgets.batch.streams import game_keys, game_rolls

    rules = dw.Match("ur").rules
    rolls = list(islice(game_rolls(rules, game_keys(1, range(1))[:, 0]), 100_000))
    for choice in range(7):
        share = sum(int(luck * 7) == choice for _, luck in rolls) / len(rolls)
        assert share == pytest.approx(1 / 7, abs=0.005)
    for roll, chance in rules.chances.items():
        assert sum(die == roll for die, _ in rolls) / len(rolls) == pytest.approx(chance, abs=0.005)


@pytest.mark.parametrize(
    "game", [*dw.games.values(), POND, *(made_game(Random(n)) for n in range(8))], ids=repr
)
def test_a_game_survives_a_file_and_prints_its_rules(game, tmp_path):
    game.save(tmp_path / "game.toml")
    assert dw.Game.load(tmp_path / "game.toml") == pickle.loads(pickle.dumps(game)) == game
    assert dw.Game.load(tmp_path / "game.toml").paths == game.paths
    assert tomllib.loads((tmp_path / "game.toml").read_text())["version"] == 2
    assert "Be the first" in "".join(ElementTree.fromstring(game.svg()).itertext())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_version_1_file_opens_however_notepad_saved_it(encoding, tmp_path):
    text = (DATA / "game-v1.toml").read_text(encoding="utf-8").replace("\n", "\r\n")
    (tmp_path / "pond.toml.txt").write_bytes(text.encode(encoding))
    assert dw.Game.load(tmp_path / "pond.toml.txt") == POND.replace(title="Étang aux canards")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("squares = 30\ncaptures = True", r"line 2.*'captures = True'"),
        ("squares = 30\ntitle = “Mine”", "line 2.*straight quotes"),
        ("squares = 30\ntokns = 2", "Unknown option 'tokns'. Did you mean 'tokens'"),
        ("squares = 30\nSquares = 40", "'squares' is there twice"),
        ("squares = 30\njumps = 'board.csv'", "jumps must list"),
        ("squares = 30\n[jumps]\n3 = 9\ntokens = 2", "'tokens': 2 is not a jump"),
        ("squares = 30\n[faces]\n1 = 2\n2 = 1\ntokens = 2", "not 'tokens'"),
        ("squares = 30\njumps = { 3 = 31 }", "0 to 30"),
        ("version = 4\nsquares = 30", "Upgrade"),
        ("squares\xa0= 30", "Line 1 has a no-break space"),
        ("title = 'Mine'", "either paths, or squares"),
    ],
)
def test_a_mistake_in_a_file_names_its_line_or_key(text, message, tmp_path):
    (tmp_path / "game.toml").write_text(text, encoding="utf-8")
    with pytest.raises(dw.OptionError, match=f"'game.toml'.*{message}"):
        dw.Game.load(tmp_path / "game.toml")


def test_a_record_keeps_its_game_when_the_preset_changes(monkeypatch):
    match = dw.Match("ur", seats=["random"] * 2, seed=1)
    match.play()
    changed = dw.games["ur"].replace(again=[]).rules.spec
    monkeypatch.setitem(dw.rulebook.presets.GAMES, "ur", changed)
    loaded = dw.Match.from_json(match.to_json())
    assert (loaded.state.positions, loaded.game) == (match.state.positions, match.game)


def test_the_rules_are_put_in_words():
    assert how_to_play(dw.games["ur"].rules) == [
        "Be the first to bring all seven of your tokens to the goal.",
        "Roll four dice, and count the white tips that point up: 0 to 4. Move a token that many "
        "cells, along the arrows.",
        "Any roll brings a token out of your yard, and moves that far.",
        "Land on a rival, and it goes back to its yard.",
        "A token on a rosette that rivals can reach is safe.",
        "Two tokens never share a cell.",
        "Roll again after landing on a rosette.",
        "Reaching the goal takes an exact roll.",
        "If you cannot move, your turn passes.",
    ]
    words = " ".join(how_to_play(dw.Match("ludo", faces=8, tries=3).rules))
    for part in (
        "An 8 brings",
        "three tries",
        "with an 8, a capture or reaching the goal",
        "third 8",
    ):
        assert part in words


def test_a_track_seats_those_that_it_names_and_has_no_jumps_to_switch_on():
    assert dw.Match(dw.Game.track(10, names=["A", "B", "C"])).names == ("A", "B", "C")
    with pytest.raises(dw.OptionError, match="no jumps to switch on"):
        dw.Match(dw.Game.track(10), jumps=True)
