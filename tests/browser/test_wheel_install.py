"""The built wheel, in an environment of its own and run from another folder."""

import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from tests.browser.servers import Server
from tests.browser.views import BoardView


def test_the_wheel_holds_everything(visit, tmp_path, request, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path]
    subprocess.run([*build, request.config.rootpath], check=True, capture_output=True)
    prefix = tmp_path / "env"
    venv.create(prefix, symlinks=True)
    python = prefix / "bin" / "python"
    install = [
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        "install",
        "--no-deps",
        "--no-index",
    ]
    subprocess.run([*install, *tmp_path.glob("*.whl")], check=True, capture_output=True)

    # Dependencies are lent by this environment, so that the test needs no network.
    site = next(prefix.glob("lib/*/site-packages"))
    (site / "lent.pth").write_text(sysconfig.get_path("purelib"))
    theirs, ours = Path(sys.prefix, "share/jupyter"), prefix / "share/jupyter"
    for folder in (".", "voila", "voila/templates"):
        for entry in (theirs / folder).iterdir():
            if entry.name not in ("voila", "templates", "dragonwidgets"):
                (ours / folder / entry.name).symlink_to(entry)

    copy = "from dragonwidgets.app.lab import *; copy_notebooks(Path('copy'))"
    copy += "; print(bundled_notebooks())"
    assert str(site) in subprocess.check_output([python, "-c", copy], cwd=tmp_path, text=True)
    assert (tmp_path / "copy" / "getting-started.ipynb").exists()
    with Server(tmp_path, "dragonwidgets", python=python) as server:
        board = BoardView(visit(f"{server.url}/?game=dragon-wheel")).settled()
        assert board.shows("#ff4d68", board.locate("token-0-0", (0, 0.5, 0)))
