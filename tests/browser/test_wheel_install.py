"""The built wheel, in an environment of its own and run from another folder."""

import subprocess

from tests.browser.servers import Server
from tests.browser.views import BoardView


def test_the_wheel_holds_everything(visit, tmp_path, installed, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    copy = "from dragonwidgets.cli.lab import *; copy_notebooks(Path('copy'))"
    copy += "; print(bundled_notebooks())"
    assert str(installed.parents[1]) in subprocess.check_output(
        [installed, "-c", copy], cwd=tmp_path, text=True
    )
    assert (tmp_path / "copy" / "getting-started.ipynb").exists()
    with Server(tmp_path, "dragonwidgets", python=installed) as server:
        board = BoardView(visit(f"{server.url}/?game=dragon-wheel")).settled()
        assert board.shows("#ff4d68", board.locate("token-0-0", (0, 0.5, 0)))
