"""The look of one board: its scene and its HUD. It shows moments, and decides nothing."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Any, ClassVar

import ipywidgets

from dragonwidgets.boards.common.flat import flatten
from dragonwidgets.boards.common.moment import MARKS, Moment, Pointer
from dragonwidgets.boards.common.phrases import BACK_TO_GAME, spoken_choices
from dragonwidgets.boards.common.pieces import Pieces, actor, halo_poses
from dragonwidgets.boards.common.traits import BoardTraits
from dragonwidgets.boards.common.viewer import Viewer
from dragonwidgets.engine.drawing.heat import Heat
from dragonwidgets.engine.moves import USUAL_DIE
from dragonwidgets.engine.state import Move, Rules
from dragonwidgets.engine.step import Step
from dragonwidgets.markup import tag
from dragonwidgets.scene.scope import Scenery, WidgetScope, grey_out, set_class
from dragonwidgets.scene.script import Aside, Frame, Label, Pick, Pose, Vector
from dragonwidgets.scene.shape import Shape
from dragonwidgets.scene.stage import Stage
from dragonwidgets.table.alerts import OK
from dragonwidgets.words import _, local

_SHARED_CSS = [
    Path(__file__).with_name(f"{name}.css") for name in ("board", "sizes", "sheet", "bare", "flat")
]


@dataclass(frozen=True)
class Controls:
    """What a HUD's buttons can ask of their board."""

    roll: Callable[[], None]
    move: Callable[[], None]
    reset: Callable[[], None]
    switch: Callable[[str], None]  # to another game of the same board
    leave_replay: Callable[[], None]
    answer_alert: Callable[[], None]
    toggle_auto_move: Callable[[], None]
    put_task_away: Callable[[], None]
    attempt: Callable[[Callable[[], object]], None]  # does any other work, as the board's own


def shared_buttons(scope: WidgetScope, controls: Controls) -> list[ipywidgets.Widget]:
    """For each HUD to place, unseen until they are needed.

    In a replay the first takes the place of the button that rolls. The second opens the sheet of
    extras, which the bridge does by itself.
    """
    return [
        scope.button("dw-back", BACK_TO_GAME, controls.leave_replay),
        scope.button("dw-tool dw-more", _("More"), lambda: None),
    ]


def offer_restart(button: ipywidgets.Button, moment: Moment) -> None:
    """Greys out a button that starts again if this person may not, and hides it if nobody may."""
    grey_out(button, moment.why_no_restart)
    set_class(button, "dw-hidden", not moment.offers_restart)


@dataclass
class Shot:
    """A scene's part of a frame."""

    poses: dict[str, Pose]
    bounds: list[Vector]
    seconds: float = 0  # until its animations are over
    sounds: list[tuple[str, float]] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    picks: list[Pick] = field(default_factory=list)  # besides the tokens themselves
    aside: Aside | None = None


class BoardView(ABC):
    games: ClassVar[tuple[str, ...]] = ()
    theme: ClassVar[str]  # the CSS class that the stylesheets in its folder select
    folder: ClassVar[Path]
    carrier: ClassVar[str | None] = None  # the object that the route lies on, if that can move
    waits: ClassVar[bool] = True  # the HUD holds back each result until the animation is there
    passes_alone: ClassVar[bool] = False  # a roll with no move needs no click
    moves_alone: ClassVar[bool] = False  # rolling also plays the roll, where there is no choice
    tosses_die: ClassVar[bool] = True  # a roll has an animation
    ranks: ClassVar[bool] = True  # those who have finished get a place, and no more turns
    offers_auto_move: ClassVar[bool] = False  # in its own HUD, and not only in the toolbar
    audible: ClassVar[bool] = False
    mark_at: ClassVar[Vector]  # where on a token its mark is written
    mark_size: ClassVar[float]
    pointer_at: ClassVar[Vector] = (0, 0.3, 0)  # and what the coach's words point at
    keyed: ClassVar[bool] = False  # each choice is tagged with the key that plays it

    rules: dict[str, Rules]  # by game, all that this view was built to show

    @abstractmethod
    def __init__(self, viewer: Viewer, controls: Controls) -> None:
        """Build the scene and the HUD, and hand them to `_assemble`."""

    def _assemble(
        self, scope: WidgetScope, stage: Stage, controls: Controls, hud: Sequence[ipywidgets.Widget]
    ) -> None:
        self.scope, self.stage = scope, stage
        stage.bridge.audible = self.audible
        self._warning = scope.html("dw-warning tex2jax_ignore mathjax_ignore")
        self._dismiss = scope.button("dw-tool dw-dismiss", OK, controls.answer_alert)
        self._alert = scope.box("dw-alert dw-hidden", [self._warning, self._dismiss])
        self._spoken = scope.html("dw-spoken")
        self.widget = scope.box("dw-stage", [scope.box("dw-hud", hud), self._spoken, self._alert])
        self._frame: Frame | None = None
        self._moment: Moment | None = None  # that the frame shows
        self.serials = range(1)  # of the frames that have shown that point of the match
        self._heat: Heat | None = None
        self._is_flat = False

    @classmethod
    def stylesheets(cls) -> list[Path]:
        return [*_SHARED_CSS, cls.folder / "style.css", cls.folder / "style-small.css"]

    @classmethod
    def can_show(cls, rules: Rules) -> bool:
        """A board with its own look has an ordinary die, one goal, and room for four tokens."""
        usual = rules.faces == USUAL_DIE and rules.tokens <= 4 and not rules.goal_cells
        return rules.game in cls.games and usual and not rules.sends_back

    @classmethod
    @abstractmethod
    def scenery(cls, viewer: Viewer) -> Sequence[Scenery]:
        """What a new view of this viewer's match will lay."""

    @staticmethod
    def route_cells(rules: Rules) -> tuple[int, int]:
        """How many cells `cell_covers` has, and which of them the first seat starts on."""
        return rules.ring, rules.starts[0]

    @abstractmethod
    def write(self, moment: Moment) -> None:
        """Bring the HUD up to date."""

    @abstractmethod
    def direct(self, moment: Moment, step: Step | None, speed: float) -> Shot:
        """Pose the scene, with the animation of a step that has just begun."""

    @abstractmethod
    def cell_covers(self, game: str) -> tuple[Any, list[Shape]]:
        """The part of the scene that carries the route, and a flat cover for each of its cells."""

    @staticmethod
    @abstractmethod
    def pieces_for(rules: Rules) -> Pieces:
        """Where tokens stand, on the `carrier` if there is one."""

    def bare_labels(self, moment: Moment) -> list[Label]:
        """What the scene has to say itself when there is no HUD."""
        return []

    def is_ready(self, rules: Rules) -> bool:
        return rules in self.rules.values()

    def missing(self, rules: Rules) -> Sequence[Scenery]:
        """What `prepare` will lay."""
        return ()

    def prepare(self, rules: Rules) -> None:  # noqa: B027 - most views are whole from the start
        """Build what was put off of one of this view's games."""

    def choices(self, moment: Moment) -> tuple[Move, ...]:
        """The moves that are offered on the board itself."""
        return moment.moves if len(moment.moves) > 1 else ()

    def offered(self, moment: Moment) -> list[str]:
        """The tokens that may be chosen, or that the coach points at."""
        moves = self.choices(moment) or [pointer.move for pointer in moment.pointers]
        return [actor(moment.state.turn, move.token) for move in moves]

    def show(
        self, moment: Moment, step: Step | None, settings: BoardTraits, *, cut: bool = False
    ) -> float:
        """Returns how many seconds the animation takes."""
        serial = self.serials.stop
        stays = not cut and self._moment is not None and moment.is_same_point(self._moment)
        self.serials = range(self.serials.start if stays else serial, serial + 1)
        if moment.invites_a_key and not stays:
            self.stage.announce(serial)  # a key may answer the words before their frame arrives
        self.write(moment)  # early, so that a click is answered before the scene is worked out
        set_class(self.widget, "dw-replaying", moment.replay is not None)
        shot = self.direct(moment, step, settings.speed)
        turn = moment.state.turn
        picks = [Pick(token=m.token, actor=actor(turn, m.token)) for m in self.choices(moment)]
        pointed = [Pick(token=m.token, actor=actor(turn, m.token)) for m, *_rest in moment.pointers]
        shot.poses |= halo_poses(shot.poses, picks or pointed, moment.state.rules.tokens)
        shot.labels += self._pointers(moment)
        shot.labels += [] if settings.hud else self.bare_labels(moment)
        self._frame = Frame(
            serial=serial,
            poses=shot.poses,
            bounds=shot.bounds,
            picks=picks + shot.picks,
            aside=shot.aside,
            labels=shot.labels + (self._marks(moment) if moment.marks else []),
            cut=cut,
            sounds=[] if settings.muted else shot.sounds,
        )
        self._moment = moment
        self._send_frame()
        self._spoken.value = spoken_choices(moment.state.rules, self.choices(moment))
        return shot.seconds

    def go_flat(self) -> None:
        """Sends a flat picture with each frame from now on, for a browser that cannot draw."""
        if not self._is_flat:
            self._is_flat = True
            self._send_frame()

    def tint_flat(self, heat: Heat | None) -> None:
        """Puts a heat map on the flat picture, or takes it off."""
        self._heat = heat
        if self._is_flat:
            self._send_frame()

    def warn(self, text: str | None, button: str = OK) -> None:
        self._warning.value = str(tag("p", text, role="alert")) if text else ""
        self._dismiss.description = local(button or OK)
        set_class(self._alert, "dw-hidden", not text)

    def _send_frame(self) -> None:
        if self._frame and (moment := self._moment):
            flat = flatten(moment, self.choices(moment), self._heat) if self._is_flat else None
            self.stage.show(self._frame, flat)

    def _pointers(self, moment: Moment) -> Iterator[Label]:
        """A tag for each choice. The best move and the one played have one where they land too."""
        rules, turn = moment.state.rules, moment.state.turn
        pointers = {pointer.move.start: pointer for pointer in moment.pointers}
        for move in self.choices(moment) if self.keyed else ():
            pointers.setdefault(move.start, Pointer(move, "", "other"))
        # Tags are placed in this order, and the first have the best places.
        order = sorted(pointers.values(), key=lambda pointer: pointer.kind == "other")
        for landing, (move, words, kind) in product((False, True), order):
            key, text = str(move.token + 1) * self.keyed, local(words)
            label = Label(
                text=text,
                kind=f"dw-tag dw-{kind}" + " dw-pointer" * bool(text),
                actor=actor(turn, move.token),
                at=self.pointer_at,
                size=self.mark_size * 1.3,
                least=12,
                token=move.token,
                key=key,
            )
            if landing and (kind != "other" or key):
                pieces = self.pieces_for(rules)
                end = pieces.place(turn, move.token, move.end)
                label["text"], label["key"] = ("", key) if kind == "other" else (text[0], "")
                label["kind"] += " dw-landing"
                label["actor"], label["at"] = self.carrier, end
                label["size"] = pieces.cell_width / 2
            elif landing:
                continue
            yield label

    def _marks(self, moment: Moment) -> list[Label]:
        rules, at, size = moment.state.rules, self.mark_at, self.mark_size
        return [
            Label(text=MARKS[player], kind="dw-mark", actor=actor(player, token), at=at, size=size)
            for player in range(rules.players)
            for token in range(rules.tokens)
        ]
