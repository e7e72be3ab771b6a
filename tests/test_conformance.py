"""Whatever takes a game takes any game: the presets, and seeded games that are made up."""

from itertools import islice
from urllib.parse import parse_qs
from xml.etree import ElementTree

import numpy as np
import pytest

import dragonwidgets as dw
from dragonwidgets.boards.common.settings import Settings
from dragonwidgets.pages.links import Link, read_link, write_link
from dragonwidgets.rulebook.house_rules import HOUSE_RULES
from tests.tables import bot_step, seeded_table

TABLES = {name: (name, {"seats": ["hunter", "random"], "seed": 1}) for name in dw.games}
TABLES |= {
    f"made-{seed}": seeded_table(seed, most_seats=3, most_tokens=5) for seed in range(100, 112)
}
pytestmark = pytest.mark.parametrize(("game", "options"), TABLES.values(), ids=TABLES)
NO_CAPTURES = dict.fromkeys(["captures", "capture_bonus", "safe_cells", "must_capture"], False)


def rules_in(options):
    return {name: value for name, value in options.items() if name in HOUSE_RULES}


def under_way(game, options):
    match = dw.Match(game, **options)
    for _ in range(61):
        if not match.state.over:
            bot_step(match)
    return match


def test_a_record_a_link_and_a_picture_hold_it(game, options):
    match = under_way(game, options)
    loaded = dw.Match.from_json(match.to_json())
    assert (loaded.history, loaded.to_json()) == (match.history, match.to_json())
    assert match.rules.position(*match.state[1:]) == match.state
    link = write_link(Link(match, Settings(), room=False))
    assert read_link(parse_qs(link)).match.rules == match.rules
    tokens = ElementTree.fromstring(match._repr_svg_()).findall("{*}circle")
    assert len(tokens) == match.rules.players * match.rules.tokens


def test_the_chain_agrees_with_the_rules_that_are_read(game, options):
    rules = rules_in(options) | {"tokens": 1, "blockades": False}
    try:
        race = dw.analyze(game, **rules)
    except dw.OptionError:  # what is left of these rules is refused
        race = dw.analyze(game, **rules | NO_CAPTURES)
    expected, others = np.zeros((race.rules.last + 2,) * 2), [[-1]] * (race.rules.players - 1)
    for at in range(-1, race.rules.goal):
        for die, chance in race.rules.chances.items():
            moves = race.rules.position([[at], *others], die=die).legal_moves()
            end = moves[0].end if moves else at
            expected[at + 1, end + 1 if end < race.rules.goal else -1] += chance
    running = race.rules.goal + 1
    by_place = race.matrix[:running].reshape(running, -1, len(expected))
    assert by_place.sum(axis=1) == pytest.approx(expected[:running])
    assert race.pmf @ np.arange(len(race.pmf)) == pytest.approx(race.mean_rolls, rel=1e-6)


def test_exact_odds_and_a_simulation_agree(game, options):
    table = {"sides": options.get("sides", [0, 1])[:2], **rules_in(options)}
    table |= {"tokens": 1, "blockades": False}
    if table.get("captures") and dw.Match(game).rules.last > 60:  # too long a chase to wait for
        table |= NO_CAPTURES
    played = dw.simulate(game, 1_500, seed=1, **table)
    chances = dw.odds(dw.Match(game, **table).state, games=1_500)
    assert chances[0] == pytest.approx(played.win_rate[0], abs=0.05 if chances.exact else 0.07)


def test_a_tournament_and_an_environment_play_it(game, options):
    rules = rules_in(options) | NO_CAPTURES
    bots = {"first": lambda state, moves: moves[0], "hunter": "hunter"}
    result = dw.tournament(bots, 2, game=game, seed=1, **rules)
    assert (sum(result.win_rate.values()), result.faults) == (1, {})
    env = dw.aec_env(game, players=2, **rules)
    env.reset(seed=1)
    for agent in islice(env.agent_iter(), 60):
        seen, _, over, *_ = env.last()
        assert env.observation_space(agent).contains(seen)
        env.step(None if over else int(seen["action_mask"].argmax()))
