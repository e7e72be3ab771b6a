"""What the kernel tells the bridge: a `Setup` once, and a `Frame` at each change.

A frame holds every resting pose, so it alone is enough to redraw after a page reload. Its legs,
tosses and sounds are played only by a view that sees the frame arrive.
"""

from typing import NotRequired, TypedDict

Vector = tuple[float, float, float]


class Leg(TypedDict):
    """Part of a journey: a hop of some height, or a slide when that is zero."""

    to: Vector
    seconds: float
    hop: float


class Pose(TypedDict, total=False):
    """How one named object of the scene stands."""

    visible: bool
    at: Vector
    size: float
    facing: tuple[float, float, float, float]  # a quaternion
    spin: float  # radians a second about the vertical, for ever
    bob: float  # how far it floats up and down
    sway: float  # how far it rocks, in radians
    wait: float  # seconds before it sets off
    legs: list[Leg]
    toss: float  # seconds of tumbling, which end in `facing`
    axis: Vector  # that it tumbles about, if not a slanted one
    whirl: float  # seconds of faster spinning


class Pick(TypedDict):
    """A token that a tap or a number key may choose."""

    token: int
    actor: str


class Label(TypedDict):
    """Text that the page writes over the canvas, so that any script and any name can be shown."""

    text: str
    kind: str  # a CSS class
    actor: str | None  # what it follows; `at` and `size` are in that object's own units
    at: Vector
    size: float
    least: NotRequired[int]  # pixels
    # With a token it is a tag: it keeps clear of all pieces and tags, and a tap on it picks that.
    # One of the kind "dw-landing" marks the cell at `at`, and `size` is half that cell's width.
    token: NotRequired[int]
    key: NotRequired[str]  # a badge before the text


class SquareText(TypedDict):
    """Words that a tap on a square brings up."""

    text: str
    at: Vector


class Aside(TypedDict):
    """Another place for one actor, and the bounds to go with it, for a wide enough window."""

    actor: str
    at: Vector
    bounds: list[Vector]
    aspect: float  # the least width over height


class Frame(TypedDict):
    serial: int  # comes back with each tap and key, so that a stale one can be dropped
    poses: dict[str, Pose]
    bounds: list[Vector]  # points that must stay in view, clear of the HUD
    aside: Aside | None
    picks: list[Pick]
    labels: list[Label]
    cut: bool  # drop all journeys: the match has jumped
    sounds: list[tuple[str, float]]  # each with its delay in seconds


class Choice(TypedDict):
    """A button under the flat picture."""

    token: int
    text: str
    advice: str  # the coach's
    kind: str  # what the coach makes of it
    spoken: str


class Target(TypedDict):
    """Where a tap on the flat picture picks a token, in the picture's widths from its middle."""

    token: int
    at: tuple[float, float]
    radius: float


class Flat(TypedDict):
    """Goes with each frame, once a browser has said that it cannot draw the scene."""

    svg: str
    caption: str
    colour: str  # of the player to act
    aspect: float  # its width over its height
    several: bool  # each side has several tokens, so there will be choices
    choices: list[Choice]
    targets: list[Target]


class Drag(TypedDict):
    actor: str
    carrier: str  # within it, the part that a user's own objects move with
    limit: float  # radians either way


class Setup(TypedDict):
    distance: float
    tilt: tuple[float, float]  # the camera's degrees off the vertical: wide view, narrow view
    drag: NotRequired[Drag]
    upright: NotRequired[bool]  # a long board, which is turned where the window is not wide
    notes: NotRequired[list[SquareText]]
    parts: NotRequired[list[str]]  # the models of the scene's own children; the stage adds them
