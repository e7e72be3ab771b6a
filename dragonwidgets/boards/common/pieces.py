"""Where tokens stand for a state, and how they get there for a step."""

from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass
from math import ceil, cos, dist, pi, sin, sqrt

from dragonwidgets.engine.drawing.brush import polar
from dragonwidgets.engine.state import State
from dragonwidgets.engine.step import Event, Step
from dragonwidgets.engine.yards import Spot
from dragonwidgets.scene.script import Leg, Pick, Pose, Vector

_CAPTURE_SECONDS = 0.45
_JUMP_SECONDS = 1.0
_MOST_FANNED = 6


def actor(player: int, token: int) -> str:
    return f"token-{player}-{token}"


def halo(token: int) -> str:
    return f"halo-{token}"


def halo_poses(poses: dict[str, Pose], picks: list[Pick], tokens: int) -> dict[str, Pose]:
    """A halo under each token that may be chosen. All seats share one set of halos."""
    halos = {name: Pose(visible=False) for name in map(halo, range(tokens))}
    for pick in picks:
        token = poses[pick["actor"]]
        halos[halo(pick["token"])] = Pose(at=token["at"], size=token["size"])
    return halos


def _huddle(count: int) -> tuple[list[Spot], float]:
    """Offsets within a cell of width one, and the size at which that many tokens fit in it."""
    if count == 1:
        return [(0, 0)], 1
    if count <= 6:
        radius, size = {2: (0.25, 0.76), 3: (0.29, 0.68), 4: (0.33, 0.62)}.get(count, (0.36, 0.52))
        angles = (pi * (1.08 + 2 * index / count) for index in range(count))
        return [(radius * cos(angle), radius * sin(angle)) for angle in angles], size
    across = ceil(sqrt(count))
    grid = (divmod(index, across) for index in range(count))
    return [((x + 0.5) / across - 0.5, (z + 0.5) / across - 0.5) for z, x in grid], 1.3 / across


def _fan(count: int, others: list[Spot]) -> tuple[list[Spot], float]:
    """As `_huddle`, but apart enough for a finger, and turned away from these other tokens."""
    size = 0.9 if count < 4 else 0.8
    radius = size * 0.56 / sin(pi / count)
    turns = [
        [polar(radius, pi * (1 + turn / 3 / count + 2 * index / count)) for index in range(count)]
        for turn in range(6)
    ]

    def room(offsets: list[Spot]) -> float:
        return round(min([1, *(dist(mine, other) for mine in offsets for other in others)]), 2)

    return max(turns, key=room), size


@dataclass(frozen=True)
class Pieces:
    place: Callable[[int, int, int], Vector]  # player, token and progress
    cell_width: float
    hop: float
    hop_seconds: float
    size: float = 1
    jump_path: Callable[[int, int], list[Vector]] | None = None  # from one progress to another

    def poses(self, state: State, offered: Collection[str] = ()) -> dict[str, Pose]:
        """Each token at rest. Those that share a place make room, the more if one is `offered`."""
        sharing = defaultdict(list)
        for player, tokens in enumerate(state.positions):
            for token, progress in enumerate(tokens):
                sharing[self.place(player, token, progress)].append(actor(player, token))
        poses = {}
        for (x, y, z), names in sharing.items():
            offsets, size = _huddle(len(names))
            if 1 < len(names) <= _MOST_FANNED and any(name in offered for name in names):
                others = [
                    ((a - x) / self.cell_width, (b - z) / self.cell_width) for a, _, b in sharing
                ]
                offsets, size = _fan(len(names), [at for at in others if any(at)])
            for name, (right, down) in zip(names, offsets, strict=True):
                at = (
                    round(x + right * self.cell_width, 3),
                    y,
                    round(z + down * self.cell_width, 3),
                )
                poses[name] = Pose(at=at, size=size * self.size)
        return poses

    def send_off(self, poses: dict[str, Pose], step: Step, speed: float) -> float:
        """Add the step's journeys to the poses that it ends in. Returns how long they take."""
        arrival = end = 0.0
        for event in step.events:
            if not event.path:
                continue
            pose = poses[actor(event.player, event.token)]
            legs = self._legs(event, speed)
            pose["legs"] = pose.get("legs", []) + legs
            seconds = sum(leg["seconds"] for leg in legs)
            if event.kind == "captured":
                pose["wait"] = arrival
                end = arrival + seconds
            else:
                end = arrival = arrival + seconds
        for pose in poses.values():
            if "legs" in pose:
                pose["legs"][-1]["to"] = pose["at"]
        return end

    def _legs(self, event: Event, speed: float) -> list[Leg]:
        stops = [self.place(event.player, event.token, progress) for progress in event.path[1:]]
        seconds, hop = self.hop_seconds, self.hop
        if event.kind == "jumped":
            slide = self.jump_path(*event.path) if self.jump_path and event.path[1] >= 0 else []
            stops = [*slide, *stops]
            seconds, hop = _JUMP_SECONDS / len(stops), 0 if slide else hop * 4
        elif event.kind == "captured":
            seconds, hop = _CAPTURE_SECONDS, hop * 3
        elif event.path[0] < 0 and len(stops) == 1:
            seconds, hop = seconds * 2, hop * 2
        return [Leg(to=stop, seconds=round(seconds / speed, 4), hop=hop) for stop in stops]
