"""Picks the look of a match's board."""

from dragonwidgets.boards.catalogue import board_for
from dragonwidgets.boards.common.view import BoardView
from dragonwidgets.engine.state import Rules


def _view_of(board: str) -> type[BoardView]:
    """Imports only the view that is asked for, which lets a site start sooner."""
    if board == "dragon-wheel":
        from dragonwidgets.boards.dragon_wheel.view import WheelView

        return WheelView
    if board == "ludo-dash":
        from dragonwidgets.boards.ludo_dash.view import DashView

        return DashView
    if board == "royal-race":
        from dragonwidgets.boards.royal_race.view import RoyalView

        return RoyalView
    from dragonwidgets.boards.tabletop.view import TabletopView

    return TabletopView


def view_for(rules: Rules) -> type[BoardView]:
    """Gives the game's own look, or the Tabletop where that cannot show these rules."""
    own = _view_of(board_for(rules.game))
    return own if own.can_show(rules) else _view_of("")
