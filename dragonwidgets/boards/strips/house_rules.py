"""A line that states the house rules, when there are any."""

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.phrases import entry_rolls
from dragonwidgets.boards.common.presenter import Presenter
from dragonwidgets.boards.strips.strip import Strip
from dragonwidgets.engine.route import FACES
from dragonwidgets.engine.state import Rules
from dragonwidgets.markup import tag
from dragonwidgets.play.house_rules import changed
from dragonwidgets.scene.scope import set_class

_PHRASES: dict[tuple[str, object], str] = {
    ("finish", "clamp"): "any roll that is large enough finishes",
    ("finish", "exact"): "finishing takes an exact roll",
    ("finish", "bounce"): "a roll that is too large bounces back",
    ("stop_at_win", True): "the first to finish wins",
    ("stop_at_win", False): "play goes on after a win",
    ("six_again", True): "a 6 rolls again",
    ("six_again", False): "a 6 does not roll again",
    ("three_sixes", True): "a third 6 loses the turn",
    ("captures", True): "landing on a rival sends it home",
    ("captures", False): "no captures",
    ("capture_bonus", True): "a capture rolls again",
    ("safe_cells", True): "starts and stars are safe",
    ("blockades", True): "two tokens on a cell block rivals",
    ("tokens", 1): "one token each",
    ("enter_on", FACES): "any roll enters",
}


def _phrases(rules: Rules) -> list[str]:
    others = {
        "tokens": f"{rules.tokens} tokens each",
        "enter_on": f"{entry_rolls(rules)} enters",
        "jumps": "ladders lift and snakes drop" if rules.jumps else "no snakes or ladders",
    }
    return [_PHRASES.get(rule) or others[rule[0]] for rule in changed(rules).items()]


class HouseRulesStrip(Strip):
    def __init__(self, presenter: Presenter) -> None:
        super().__init__(presenter)
        self.widget = self.scope.html("dw-strip dw-note dw-house-rules dw-hidden")

    def update(self, moment: Moment) -> None:
        phrases = _phrases(moment.state.rules)
        line = tag("p", tag("b", "House rules: "), "; ".join(phrases), ".")
        self.widget.value = line if phrases else ""
        set_class(self.widget, "dw-hidden", not phrases)
