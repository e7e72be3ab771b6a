"""A fresh installation works, with the oldest of everything and with the newest. It needs PyPI."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.servers import Server, write_notebook
from tests.browser.views import BoardView, LabView
from tests.test_installing import NEEDS, PROJECT, STUDENT

OLDEST, NEWEST = "3.11", "3.15"


def lowest_versions():
    assert PROJECT["requires-python"] == f">={OLDEST}"
    pins = [re.sub(r">=([^,;]+)[^;]*", r"==\1", need) for need in NEEDS]
    return [pin.replace("psutil==5.9;", "psutil==5.9.4;") for pin in pins]  # its first with a wheel


def play_in_jupyterlab(python, folder, visit):
    write_notebook(folder / "board.ipynb", "dw.DragonWheel(dice=[6])")
    with Server(folder, "dragonwidgets", "lab", folder, python=python) as server:
        notebook = LabView(visit(f"{server.url}/lab/tree/board.ipynb?token=test", (1200, 900)))
        notebook.run(0)
        board = BoardView(notebook.page).settled()
        board.press("Roll Dragon Dice", then="Ruby rolled 6. Move.")
        board.press("Move", then="Ruby entered the wheel.")
        notebook.page.close()


@pytest.mark.timeout(600)
@pytest.mark.parametrize("version", [OLDEST, NEWEST])
def test_it_installs_serves_and_plays(version, visit, tmp_path, request, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    if not (python := shutil.which(f"python{version}")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"No python{version} on PATH.")
    root = request.config.rootpath
    subprocess.run([python, "-m", "venv", tmp_path / "env"], check=True)
    python, pins = tmp_path / "env/bin/python", lowest_versions() if version == OLDEST else []
    install = [python, "-m", "pip", "install", "--quiet", "--no-compile", f"{root}[rl]", *pins]
    subprocess.run(install, check=True)
    own_cache = os.environ | {"XDG_CACHE_HOME": str(tmp_path)}  # so that it solves for itself
    printed = subprocess.check_output([python, STUDENT], text=True, env=own_cache)
    assert printed == subprocess.check_output([sys.executable, STUDENT], text=True)
    if version == OLDEST:
        play_in_jupyterlab(python, tmp_path, visit)
    with Server(tmp_path, "dragonwidgets", python=python) as server:
        page = visit(server.url)
        expect(page.get_by_role("heading", name="Royal Race")).to_be_visible()
        page.goto(f"{server.url}/?game=snakes-and-ladders&seed=1")
        board = BoardView(page).settled()
        board.press("Roll Dragon Dice", then=re.compile("rolled"))
        board.press("Move", then=re.compile("moved to square"))
        page.reload()
        expect(board.settled().status).to_contain_text("moved to square")
        assert "Traceback" not in server.log.read_text()
