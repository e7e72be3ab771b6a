"""A whole match as one SVG that plays by itself. It has no script, so it plays in an <img> too."""

from collections import defaultdict
from collections.abc import Sequence

from dragonwidgets.engine.drawing import picture
from dragonwidgets.engine.drawing.picture import Picture, Stand
from dragonwidgets.engine.drawing.plan import units
from dragonwidgets.engine.errors import OptionError
from dragonwidgets.engine.state import State, caption
from dragonwidgets.engine.step import Step
from dragonwidgets.markup import Markup, tag

MAX_ROLLS = 5_000

# In seconds, at speed 1.
_OPENING, _ROLL, _HOP, _LEAP, _ENDING = 1.0, 0.5, 0.09, 0.45, 3.0


class _Script:
    """When each token is where, and when each caption shows."""

    def __init__(self, start: State, names: Sequence[str]) -> None:
        self._names, self.now = names, 0.0
        stands = picture.stands(start.rules, start.positions)
        self.tracks = {piece: [(0.0, stand)] for piece, stand in stands.items()}
        self.captions = [(0.0, caption(start, names))]

    def play(self, step: Step) -> None:
        if step.is_roll:
            self.captions.append((self.now, caption(step.after, self._names)))
            self.now += _ROLL
            return
        rules = step.after.rules
        resting = picture.stands(rules, step.after.positions)
        for kind, player, token, path in step.events:
            for progress in path[1:]:
                stand = picture.stand_alone(rules, player, token, progress)
                if progress == path[-1] == step.after.positions[player][token]:
                    stand = resting[player, token]
                self._go({(player, token): stand}, _HOP if kind == "moved" else _LEAP)
        # Those who were joined or left make room, or spread out.
        if shifted := {p: at for p, at in resting.items() if at != self.tracks[p][-1][1]}:
            self._go(shifted, _HOP)

    def _go(self, stands: dict[tuple[int, int], Stand], seconds: float) -> None:
        for piece, stand in stands.items():
            when, last = (track := self.tracks[piece])[-1]
            track += [(self.now, last)] * (when < self.now) + [(self.now + seconds, stand)]
        self.now += seconds


def film(start: State, steps: Sequence[Step], names: Sequence[str], speed: float) -> Picture:
    """Draws a match as an animation.

    Where nothing can move, as in print, it shows the last position.
    """
    if len(steps) > 2 * MAX_ROLLS:
        raise OptionError(f"A picture plays at most {MAX_ROLLS:,} rolls, and this match has more.")
    rules, script = start.rules, _Script(start, names)
    script.now = _OPENING
    for step in steps:
        script.play(step)
    last_words = caption(steps[-1].after if steps else start, names, last=True)
    script.captions.append((script.now, last_words))
    total = script.now + _ENDING

    def animation(element: str, keys: Sequence[tuple[float, str]], **more: str) -> Markup:
        times, values = zip(*keys, (total, keys[-1][1]), strict=True)
        return tag(
            element,
            values=";".join(values),
            keyTimes=";".join(f"{time / total:.6f}" for time in times),
            dur=f"{total / speed:.3f}s",
            repeatCount="indefinite",
            **more,
        )

    def token(piece: tuple[int, int]) -> Markup:
        figure = picture.token(rules, *piece, Stand((0, 0), 1))
        track = script.tracks[piece]
        sizes = [(when, f"{stand.width:.2f}") for when, stand in track]
        places = [(when, "{} {}".format(*units(*stand.spot))) for when, stand in track]
        for kind, keys in (("scale", sizes), ("translate", places)):
            moving = animation("animateTransform", keys, attributeName="transform", type=kind)
            figure = tag("g", figure, moving, transform=f"{kind}({keys[-1][1]})")
        return figure

    spells: dict[str, dict[float, str]] = defaultdict(lambda: {0.0: "hidden"})
    for index, (when, words) in enumerate(script.captions):
        spells[script.captions[index - 1][1]][when] = "hidden"
        spells[words][when] = "visible"
    lines = (
        tag(
            "g",
            picture.line(rules, words),
            animation("animate", [*keys.items()], attributeName="visibility", calcMode="discrete"),
            visibility="visible" if words == last_words else "hidden",
        )
        for words, keys in spells.items()
    )
    return picture.framed(rules, last_words, [*map(token, script.tracks), *lines])
