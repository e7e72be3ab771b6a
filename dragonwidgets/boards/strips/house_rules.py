"""A line that states the house rules, when there are any."""

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.phrases import entry_rolls
from dragonwidgets.boards.common.presenter import Presenter
from dragonwidgets.boards.strips.strip import Strip
from dragonwidgets.engine.state import Rules
from dragonwidgets.markup import tag
from dragonwidgets.play.house_rules import changed
from dragonwidgets.play.wording import a_roll, any_roll_enters, the_die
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
    ("six_again", "always"): "any 6 rolls again",
    ("three_sixes", False): "a third 6 is played",
    ("capture_bonus", False): "a capture does not roll again",
    ("safe_cells", False): "no cell is safe",
    ("blockades", False): "no blockades",
    ("walk_in", True): "entering moves the whole roll",
    ("walk_in", False): "entering stops on the first cell",
    ("stacking", True): "tokens may share a cell",
    ("stacking", False): "two tokens never share a cell",
    ("goal_bonus", True): "reaching the goal rolls again",
    ("goal_bonus", False): "reaching the goal does not roll again",
    ("tries", 1): "one try to enter",
    ("chain_jumps", True): "one jump leads on to another",
    ("chain_jumps", False): "one jump a move",
    ("start_on_board", True): "tokens start on the board",
    ("start_on_board", False): "tokens start in their yard",
}


def _phrases(rules: Rules) -> list[str]:
    others = {
        "tokens": f"{rules.tokens} tokens each",
        "enter_on": f"{'any roll' if any_roll_enters(rules) else entry_rolls(rules)} enters",
        "tries": f"{rules.tries} tries to enter",
        "faces": f"roll {the_die(rules.faces)}",
        "jumps": "ladders lift and snakes drop" if rules.jumps else "no snakes or ladders",
    }
    phrases = {
        rule: words.replace("a 6", a_roll([rules.top])).replace(" 6", f" {rules.top}")
        for rule, words in _PHRASES.items()
    }
    if not rules.design.safe_starts:
        phrases["safe_cells", True] = "stars are safe"
    return [phrases.get(rule) or others[rule[0]] for rule in changed(rules).items()]


class HouseRulesStrip(Strip):
    def __init__(self, presenter: Presenter) -> None:
        super().__init__(presenter)
        self.widget = self.scope.html("dw-strip dw-note dw-house-rules dw-hidden")
        self._stated: Rules | None = None

    def update(self, moment: Moment) -> None:
        if moment.state.rules is self._stated:
            return
        self._stated = moment.state.rules
        phrases = _phrases(self._stated)
        line = tag("p", tag("b", "House rules: "), "; ".join(phrases), ".")
        self.widget.value = line if phrases else ""
        set_class(self.widget, "dw-hidden", not phrases)
