"""An exported site's JupyterLite, as a student meets it."""

from tests.browser.views import BoardView, LabView

CDN = "https://cdn.jsdelivr.net/**"
SHOWS = """name => {
    const shown = window.jupyterapp?.shell.currentWidget?.context;
    return shown?.path === name && shown.isReady;
}"""
# In one step: a notebook that changed in between would ask whether to save it.
CLOSES_ONCE_SAVED = """() => {
    const { shell } = jupyterapp;
    if ([...shell.widgets("main")].some(widget => widget.context?.model.dirty)) return false;
    shell.closeAll();
    return true;
}"""


def texts_of(cells):
    """The lines that these cells printed or gave as text. None may have failed or warned."""
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    assert [o for o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"] == []
    text = "".join(
        "".join(o["text"]) if "text" in o else "\r" + "".join(o["data"]["text/plain"]) + "\n"
        for o in outputs
    )
    # A progress bar writes over itself, and leaves blanks.
    lines = (line.rpartition("\r")[2].strip() for line in text.split("\n"))
    return [line for line in lines if line]


class LiteView(LabView):
    def __init__(self, page, name):
        """Waits for that notebook, but not for its kernel."""
        self.page, self.name = page, name
        page.wait_for_function(SHOWS, arg=name)

    def cells(self):
        return self.page.evaluate("jupyterapp.shell.currentWidget.context.model.toJSON().cells")

    def run_all(self):
        self.ready()
        self.command("notebook:run-all-cells")
        return texts_of(self.cells())

    def execute(self, code):
        """Runs this in a new last cell, and gives its text."""
        self.page.evaluate(
            """source => {
                const { sharedModel } = jupyterapp.shell.currentWidget.context.model;
                sharedModel.addCell({ cell_type: "code", source });
            }""",
            code,
        )
        self.run(len(self.cells()) - 1)
        return texts_of(self.cells()[-1:])

    def scroll_to(self, words):
        """Shows the first cell of code that has these words, and gives its number."""
        code = [cell["source"] * (cell["cell_type"] == "code") for cell in self.cells()]
        index = next(index for index, source in enumerate(code) if words in source)
        self.page.evaluate("i => jupyterapp.shell.currentWidget.content.scrollToItem(i)", index)
        return index

    def with_kernels(self):
        """Lists the notebooks that have a kernel."""
        return self.page.evaluate(
            "[...jupyterapp.serviceManager.sessions.running()].map(session => session.path)"
        )

    def saved(self):
        self.page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")

    def close(self):
        self.page.wait_for_function(CLOSES_ONCE_SAVED)
        self.page.locator(".jp-Launcher, .jp-Dialog").first.wait_for()
        assert self.page.locator(".jp-Dialog").all_inner_texts() == []

    def board(self):
        """The board of a notebook that has only one."""
        return BoardView(self.page).drawn()
