"""A pythreejs renderer, and the bridge that fits and animates it in the browser."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import pythreejs as three
import traitlets

from dragonwidgets.scene.assets import bundle
from dragonwidgets.scene.meshes import GAMMA
from dragonwidgets.scene.scope import WidgetScope
from dragonwidgets.scene.script import Frame, Setup

_SCRIPTS = Path(__file__).with_name("js")


class Channel(ipywidgets.Widget):  # type: ignore[misc]
    """Carries frames to the browser and input back.

    It is apart from the bridge because an anywidget that takes over two seconds to load, as it
    can on a busy phone, ignores every later message.
    """

    frame = traitlets.Dict().tag(sync=True)


class Bridge(anywidget.AnyWidget):
    """Its element is the part of the stage that the HUD leaves free."""

    _esm = bundle(_SCRIPTS / "loader.js")

    source = traitlets.Unicode(bundle(_SCRIPTS / "bridge.js")).tag(sync=True)
    renderer = traitlets.Instance(three.Renderer).tag(sync=True, **ipywidgets.widget_serialization)
    channel = traitlets.Instance(Channel).tag(sync=True, **ipywidgets.widget_serialization)
    setup = traitlets.Dict().tag(sync=True)
    label = traitlets.Unicode().tag(sync=True)
    audible = traitlets.Bool().tag(sync=True)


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
        depth = {"near": setup["distance"] / 4, "far": setup["distance"] * 4}
        # js/framing.js zooms and shifts either lens, so any square one will do.
        camera = (
            three.OrthographicCamera(-1, 1, 1, -1, **depth)
            if flat
            else three.PerspectiveCamera(**depth)
        )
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
            setup=setup,
            label=label,
        )

    def part(self, *names: str) -> Any:
        """The object that these names lead to, from the scene down."""
        found = self.renderer.scene
        for name in names:
            found = next(child for child in found.children if child.name == name)
        return found

    def show(self, frame: Frame) -> None:
        self.channel.frame = dict(frame)

    def download(self, name: str, text: str) -> None:
        self.channel.send({"download": name, "text": text})

    def remember(self, setting: str, value: object) -> None:
        """Have the browser keep a setting, and send it back as "recall" after a reload."""
        self.channel.send({"remember": setting, "value": value})

    def on_input(self, handler: Callable[[object, list[bytes]], None]) -> None:
        """`handler` gets whatever the browser sent, and any files with it, unchecked."""
        self.channel.on_msg(lambda _, content, files: handler(content, [*map(bytes, files or ())]))
