"""A pythreejs renderer, and the bridge that fits and animates it in the browser."""

from collections.abc import Callable
from math import cos, radians, sin
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import pythreejs as three
import traitlets

from dragonwidgets.scene.assets import bundle
from dragonwidgets.scene.bridge_words import bridge_words
from dragonwidgets.scene.meshes import GAMMA
from dragonwidgets.scene.scope import WidgetScope
from dragonwidgets.scene.script import Flat, Frame, Setup

_SCRIPTS = Path(__file__).with_name("js")


class Channel(ipywidgets.Widget):  # type: ignore[misc]
    """Carries frames to the browser and input back.

    It is apart from the bridge because an anywidget that takes over two seconds to load, as it
    can on a busy phone, ignores every later message.
    """

    frame = traitlets.Dict().tag(sync=True)
    flat = traitlets.Dict().tag(sync=True)
    announced = traitlets.Int().tag(sync=True)


class Bridge(anywidget.AnyWidget):
    """Its element is the part of the stage that the HUD leaves free."""

    _esm = bundle(_SCRIPTS / "loader.js")

    source = traitlets.Unicode(bundle(_SCRIPTS / "bridge.js")).tag(sync=True)
    renderer = traitlets.Instance(three.Renderer).tag(sync=True, **ipywidgets.widget_serialization)
    channel = traitlets.Instance(Channel).tag(sync=True, **ipywidgets.widget_serialization)
    setup = traitlets.Dict().tag(sync=True)
    words = traitlets.Dict().tag(sync=True)
    audible = traitlets.Bool().tag(sync=True)

    def get_state(self, key: Any = None, drop_defaults: bool = False) -> Any:
        """An embedded page is given no defaults, and knows none of an anywidget's by itself."""
        return super().get_state(key)


def _first_camera(setup: Setup, flat: bool) -> dict[str, Any]:
    """Its traits. While a camera has these, js/framing.js takes it as untouched."""
    distance, tilt = setup["distance"], radians(setup["tilt"][0])
    half_turn, reach = (tilt - radians(90)) / 2, distance / 2.5
    # The framing zooms and shifts either lens, so any square one will do.
    lens = {"left": -reach, "right": reach, "top": reach, "bottom": -reach} if flat else {}
    return lens | {
        "name": "board-camera",
        "position": (0, distance * cos(tilt), distance * sin(tilt)),
        "quaternion": (sin(half_turn), 0, 0, cos(half_turn)),
        "near": distance / 20,
        "far": distance * 4,
    }


class Stage:
    def __init__(
        self,
        scope: WidgetScope,
        scene: Any,
        setup: Setup,
        *,
        label: str,
        flat: bool = False,
    ) -> None:
        """A `flat` stage has an orthographic camera and no shadows."""
        self.scope, self._parts, self._first = scope, scene.children, _first_camera(setup, flat)
        camera = (three.OrthographicCamera if flat else three.PerspectiveCamera)(**self._first)
        self.renderer = three.Renderer(
            scene,
            camera,
            antialias=True,
            gammaOutput=True,
            gammaFactor=GAMMA,
            toneMapping="NoToneMapping",  # js/shading.js brings ACES, which three.js r97 lacks
            # js/shading.js softens them too, for less than three.js would.
            shadowMap=three.WebGLShadowMap(enabled=not flat, type="BasicShadowMap"),
            layout=scope.layout,
        )
        self.channel = Channel()
        self.bridge = scope.make(
            Bridge,
            "dw-window",
            renderer=self.renderer,
            channel=self.channel,
            setup=setup | {"parts": [part.model_id for part in self._parts]},
            words=bridge_words(label),
        )

    def hand_over(self, heir: "Stage") -> None:
        """Pass what is the user's on to the stage that replaces this one."""
        old, new, camera = self.renderer, heir.renderer, self.renderer.camera
        new.scene.children += tuple(part for part in old.scene.children if part not in self._parts)
        if camera.name == self._first["name"]:
            self.scope.disown(camera)
            heir.scope.own(camera)
            for name, first in self._first.items():
                if getattr(camera, name) == first:
                    setattr(camera, name, getattr(new.camera, name))
        new.camera, new.controls = camera, old.controls

    def give_up_renderer(self, keeper: WidgetScope) -> Any:
        """Hands over the renderer and its scene, with only the user's objects left in that."""
        scene = self.renderer.scene
        scene.children = tuple(part for part in scene.children if part not in self._parts)
        self.scope.pass_on(self.renderer, keeper)
        return self.renderer

    def draw_on(self, renderer: Any, keeper: WidgetScope) -> None:
        """Takes up a renderer that a stage for the same rules gave up, before it is shown."""
        self.renderer.scene.children = ()
        renderer.scene.children = (*self._parts, *renderer.scene.children)
        keeper.pass_on(renderer, self.scope)
        self.renderer = self.bridge.renderer = renderer

    def part(self, *names: str) -> Any:
        """The object that these names lead to, from the scene down."""
        found = self.renderer.scene
        for name in names:
            found = next(child for child in found.children if child.name == name)
        return found

    def announce(self, serial: int) -> None:
        """Has keys count for a frame that is yet to be sent. Taps wait until it is seen."""
        self.channel.announced = serial

    def show(self, frame: Frame, flat: Flat | None) -> None:
        """Sends both in one message, so that no button outlasts the frame that it was for."""
        with self.channel.hold_sync():
            self.channel.frame, self.channel.flat = dict(frame), dict(flat or {})

    def download(self, name: str, text: str) -> None:
        self.channel.send({"download": name, "text": text})

    def remember(self, setting: str, value: object) -> None:
        """Have the browser keep a setting, and send it back as "recall" after a reload."""
        self.channel.send({"remember": setting, "value": value})

    def on_input(self, handler: Callable[[object, list[bytes]], None]) -> None:
        """`handler` gets whatever the browser sent, and any files with it, unchecked."""
        self.channel.on_msg(lambda _, content, files: handler(content, [*map(bytes, files or ())]))
