from playwright.sync_api import expect

from tests.browser.servers import until
from tests.browser.views import BoardView

CELL = """
import ipywidgets
board = dw.LudoDash(odds=True, dice=[6], speed=20)
slider = ipywidgets.IntSlider(2, description="Cell")
slider.observe(lambda change: board.heatmap({change.new: 1}), "value")
ipywidgets.VBox([slider, board])
"""


def test_a_slider_moves_a_heatmap_while_the_odds_follow_play(voila):
    board = BoardView(voila(CELL, (700, 800))).settled()
    for column in (0, 1):
        board.page.get_by_role("slider").press("ArrowRight")
        spot = board.locate(None, (column, 0.2, -3))
        until(lambda spot=spot: board.shows("#b8207c", spot, tolerance=4, radius=5))
    assert board.shows("#fffbea", board.locate(None, (0, 0.2, -3)), tolerance=4, radius=5)
    red = board.root.locator(".dw-chances li").first
    expect(red).to_have_text("Red 26.8%")
    board.press("Roll Dice")
    expect(red).not_to_have_text("Red 26.8%")
