"""A fresh installation serves a game, on the oldest and the newest Python. It needs PyPI."""

import os
import re
import shutil
import subprocess
import tomllib

import pytest
from playwright.sync_api import expect

from tests.browser.servers import Server
from tests.browser.views import BoardView

OLDEST, NEWEST = "3.11", "3.15"


def lowest_versions(root):
    project = tomllib.loads((root / "pyproject.toml").read_text())["project"]
    assert project["requires-python"] == f">={OLDEST}"
    needs = [*project["dependencies"], *project["optional-dependencies"]["rl"]]
    return [re.sub(r">=([^,;]+)[^;]*", r"==\1", need) for need in needs]


@pytest.mark.timeout(600)
@pytest.mark.parametrize("version", [OLDEST, NEWEST])
def test_it_installs_serves_and_plays(version, visit, tmp_path, request, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    if not (python := shutil.which(f"python{version}")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"No python{version} on PATH.")
    root = request.config.rootpath
    subprocess.run([python, "-m", "venv", tmp_path / "env"], check=True)
    python, pins = tmp_path / "env/bin/python", lowest_versions(root) if version == OLDEST else []
    install = [python, "-m", "pip", "install", "--quiet", "--no-compile", f"{root}[rl]", *pins]
    subprocess.run(install, check=True)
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
