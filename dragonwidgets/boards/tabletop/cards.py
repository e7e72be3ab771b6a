"""The cards that open over the Tabletop: its rules, a task, and the question before a new match."""

from functools import partial

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.view import Controls
from dragonwidgets.boards.tabletop.route import draw_route
from dragonwidgets.engine.state import Rules
from dragonwidgets.markup import Markup, join, tag
from dragonwidgets.rulebook.wording import how_to_play, labels_in_words
from dragonwidgets.scene.scope import WidgetScope, set_class
from dragonwidgets.words import _, _c


def _how_to_play(rules: Rules, seat: int) -> Markup:
    route = None if rules.spec.numbered else draw_route(rules, seat)
    sentences = (tag("li", words) for words in [*how_to_play(rules), *labels_in_words(rules)])
    return join(
        tag("h2", _("How to play")), tag("div.dw-text", route, tag("ul", *sentences), tabindex=0)
    )


class Cards:
    def __init__(self, scope: WidgetScope, rules: Rules, controls: Controls) -> None:
        self._rules, self._reset = rules, controls.reset
        self._seat, self._under_way, self._asking = 0, False, False
        self._words = scope.html("dw-sentences")
        self._how, self._sure = (
            scope.box(f"{name} dw-hidden", []) for name in ("dw-how", "dw-sure")
        )
        auto = "dw-tool dw-toggle dw-auto-move"
        self._auto = scope.button(auto, _("Play forced moves for me"), controls.toggle_auto_move)
        close = scope.button(
            "dw-got-it", _("Got it"), partial(set_class, self._how, "dw-hidden", True)
        )
        self._how.children = (scope.box("dw-card", [self._words, self._auto, close]),)
        question = join(tag("h2", _("Start a new match?")), tag("p", _("That ends this one.")))
        parts = [
            scope.html("dw-sentences", question),
            scope.button("dw-tool dw-start-again", _("Start again"), self._start_again),
            scope.button("dw-keep", _("Keep playing"), partial(self._ask, False)),
        ]
        self._sure.children = (scope.box("dw-card", parts),)
        self._task_words = scope.html("dw-task-words")
        done = scope.button("dw-task-done", _c("button", "Done"), controls.put_task_away)
        self._task = scope.box("dw-task dw-hidden", [self._task_words, done])
        self.parts = [self._task, self._how, self._sure]

    def write(self, moment: Moment) -> None:
        self._seat = moment.mine.index(True) if any(moment.mine) else 0
        begun = moment.last or moment.playing or moment.replay
        self._under_way = bool(begun) and not moment.outcome.is_final
        set_class(self._auto, "dw-on", moment.auto_move)
        if task := moment.task:
            who = tag("p.dw-chip", moment.name(task.seat), style=moment.tint(task.seat))
            self._task_words.value = join(who, tag("h2", task.words, dir="auto"))
        set_class(self._task, "dw-hidden", not task)
        if not self._under_way:
            self._ask(False)

    def show_rules(self) -> None:
        self._words.value = _how_to_play(self._rules, self._seat)  # few ever open it
        set_class(self._how, "dw-hidden", False)

    def ask_to_reset(self) -> None:
        self._ask(True) if self._under_way else self._reset()

    def _ask(self, shown: bool) -> None:
        self._asking = shown
        set_class(self._sure, "dw-hidden", not shown)

    def _start_again(self) -> None:
        if self._asking:  # else it is a doubled or a late click
            self._ask(False)
            self._reset()
