"""Titles and names are drawn as they were typed, and never read as formulas."""

import matplotlib
import pytest
from matplotlib import pyplot
from matplotlib.text import Text

import dragonwidgets as dw
from dragonwidgets.report.display import plot_chances

ODD = "$x^$"
GAME = dw.Game.track(6, title=ODD, names=[ODD, "B"], faces=2, tokens=2)


def review():
    match = dw.Match(GAME, seats=["random"] * 2, seed=1)
    match.play()
    return dw.review(match, by=dw.solve(GAME))


PLOTS = {
    "analyze": lambda: dw.analyze(GAME, tokens=1).plot(),
    "odds": lambda: dw.odds(dw.Match(GAME, tokens=1).state).plot(),
    "simulate": lambda: dw.simulate(GAME, 10, seed=1).plot(),
    "balance": lambda: dw.balance(GAME, tokens=1).plot(),
    "tournament": lambda: dw.tournament(
        {ODD: "random", "b": "hunter"}, 4, game=GAME, seed=1
    ).plot(),
    "review": lambda: review().plot(),
    "train": lambda: dw.train(GAME, games=50, seed=1).plot(),
    "a note": lambda: plot_chances(None, "", [("a", 1, (1, 1), "red")], 0.5, notes={"a": ODD}),
}


@pytest.mark.parametrize("name", PLOTS)
def test_a_plot_draws_dollar_signs_as_they_are(name):
    matplotlib.use("agg")
    figure = PLOTS[name]().figure
    figure.canvas.draw()
    assert any(ODD in text.get_text() for text in figure.findobj(Text))
    pyplot.close(figure)
