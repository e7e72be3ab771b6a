"""A board, and JupyterLab, as a visitor meets them."""

import shutil
from io import BytesIO
from pathlib import Path
from uuid import uuid4

from PIL import Image, ImageColor
from playwright.sync_api import expect

from tests.browser.servers import until

SETTLED = Path(__file__).with_name("settled.js").read_text()
LATE_FRAMES = Path(__file__).with_name("late-frames.js").read_text()
SERIAL = "holder => holder.screen.frame.serial"
NO_WEBGL = "HTMLCanvasElement.prototype.getContext = () => null"
BROWSER_FLAGS = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--host-resolver-rules=MAP cdn.jsdelivr.net ~NOTFOUND",  # where the lessons seek matplotlib
]


def find_chromium(playwright):
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), playwright.chromium.executable_path)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(playwright), args=BROWSER_FLAGS)


class BoardView:
    def __init__(self, page, index=0):
        self.page, self.index = page, index
        self.root = page.locator(".dw-board").nth(index)
        self.canvas = self.root.locator(".dw-canvas")
        self.status = self.root.locator(".dw-status")

    def drawn(self):
        """Waits until the page has drawn the latest frame that it has. The kernel is not asked."""
        self.page.wait_for_function(SETTLED, arg=[self.index, None], polling=50)
        return self

    def settled(self):
        """Waits until the latest frame is drawn, and nothing is on its way anywhere."""
        self.page.wait_for_function(SETTLED, arg=[self.index, uuid4().hex], polling=50)
        return self

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def press(self, name, then=None, touch=False):
        """With `then`, waits for that status, and for a new frame: frames follow the words."""
        before = self.canvas.evaluate(SERIAL) if then else None
        self.button(name).tap() if touch else self.button(name).click()
        if then:
            expect(self.status).to_have_text(then)
            until(lambda: self.canvas.evaluate(SERIAL) != before)

    def tap(self, actor, touch, beside=(0, 0)):
        x, y = self.settled().locate(actor)
        (self.page.touchscreen.tap if touch else self.page.mouse.click)(
            x + beside[0], y + beside[1]
        )

    def locate(self, actor, point=(0, 0, 0)):
        spot = self.canvas.evaluate("(el, args) => el.screen.locate(...args)", [actor, list(point)])
        return spot["x"], spot["y"]

    def picture(self):
        return Image.open(BytesIO(self.page.screenshot(scale="css"))).convert("RGB")

    def shows(self, colour, around, tolerance=70, radius=10):
        """Whether pixels near this colour are drawn around this point of the window."""
        wanted, (x, y) = ImageColor.getrgb(colour), map(round, around)
        patch = self.picture().crop((x - radius, y - radius, x + radius, y + radius))
        near = [
            count
            for count, pixel in patch.getcolors(4 * radius**2)
            if max(abs(a - b) for a, b in zip(pixel, wanted, strict=True)) <= tolerance
        ]
        return sum(near) >= 8


class LabView:
    def __init__(self, page):
        self.page = page
        self.ready()

    def ready(self):
        self.page.wait_for_function(
            """() => window.jupyterapp?.shell.currentWidget
                ?.sessionContext?.session?.kernel?.status === "idle" """
        )

    def command(self, name, **arguments):
        self.page.evaluate(
            "async args => { await jupyterapp.commands.execute(...args) }", [name, arguments]
        )

    def run(self, cell):
        # In one step: a board that moves its focus in between would make its own cell active.
        self.page.evaluate(
            """async cell => {
                jupyterapp.shell.currentWidget.content.activeCellIndex = cell;
                await jupyterapp.commands.execute("notebook:run-cell");
            }""",
            cell,
        )

    def python(self, expression):
        return self.page.evaluate(
            """async value => {
                const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
                const request = { code: "", user_expressions: { value } };
                const reply = await kernel.requestExecute(request).done;
                return reply.content.user_expressions.value.data["text/plain"];
            }""",
            expression,
        )
