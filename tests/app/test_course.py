"""The parts of `export --lessons` that need no browser. tests/browser/test_export.py has one."""

import ast
import hashlib
import json
import re
import tomllib
from itertools import count, dropwhile
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import dragonwidgets as dw
from dragonwidgets.cli.lab import read_notebooks
from dragonwidgets.cli.main import main
from dragonwidgets.hosts.site import bundle, folder
from dragonwidgets.hosts.site.course import packages
from dragonwidgets.hosts.site.course.lock import further_packages


def write(site, word, lessons=True):
    """Its lessons name a folder of their own and one of the games', as the real ones do."""
    edition = folder.edition_of(files := {"shared": word.encode()})
    course = {"places": f"{edition} {word}".encode(), f"{word}/own": b"", "lab/page": b""}
    folder.write(
        site, edition, files, {"index.html": edition.encode()}, [], course if lessons else {}
    )


def lessons_of(site):
    return {p.relative_to(site / "lessons").as_posix() for p in (site / "lessons").rglob("*")}


def test_an_export_that_is_cut_off_anywhere_leaves_the_lessons_whole(tmp_path, monkeypatch):
    real = folder.write_atomically
    for allowed in range(6):
        write(site := tmp_path / str(allowed), "old")

        def failing(*arguments, calls=count(), allowed=allowed):  # noqa: B008
            if next(calls) == allowed:
                raise KeyboardInterrupt
            real(*arguments)

        with monkeypatch.context() as patch:
            patch.setattr(folder, "write_atomically", failing)
            with pytest.raises(KeyboardInterrupt):
                write(site, "new")
        edition, word = (site / "lessons/places").read_text().split()
        assert (site / edition / "shared").read_text() == word
        assert (site / "lessons" / word / "own").exists()
        write(site, "last")
        assert lessons_of(site) == {"places", "last", "last/own", "lab", "lab/page"}


def test_lessons_go_without_the_option_and_never_touch_the_users_files(tmp_path):
    write(tmp_path, "old")
    write(tmp_path, "old", lessons=False)
    assert not (tmp_path / "lessons").exists()
    write(tmp_path, "old")
    (tmp_path / "lessons/lab/mine").write_text("kept")
    write(tmp_path, "new", lessons=False)
    assert lessons_of(tmp_path) == {"lab", "lab/mine"}
    (tmp_path / "lessons/places").write_text("mine")
    with pytest.raises(dw.OptionError, match="places is your own"):
        write(tmp_path, "last")
    assert (tmp_path / "lessons/places").read_text() == "mine"


def test_a_site_of_the_first_version_gains_lessons(tmp_path):
    (tmp_path / "dragonwidgets-site.json").write_text('{"version": 1, "games": ["mine"]}')
    assert (folder.games_in(tmp_path), folder.lessons_in(tmp_path)) == (["mine"], [])
    write(tmp_path, "new")
    assert folder.lessons_in(tmp_path) == ["lab/page", "new/own", "places"]


def test_no_solutions_needs_lessons(tmp_path):
    with pytest.raises(SystemExit, match="Add --lessons"):
        main(["export", str(tmp_path), "--no-solutions"])


def test_matplotlib_comes_from_a_full_pyodide_and_brings_no_second_numpy(tmp_path):
    needs = {
        "matplotlib": ["numpy", "Py_Parsing"],
        "py-parsing": [],
        "numpy": [],
        "scipy": ["numpy"],
    }
    sha256 = hashlib.sha256(b"wheel").hexdigest()
    listed = {n: {"file_name": f"{n}.whl", "sha256": sha256, "depends": needs[n]} for n in needs}
    (tmp_path / "pyodide-lock.json").write_text(json.dumps({"packages": listed}))

    def found():
        lock, wheels = further_packages(tmp_path, {"numpy"})
        return {n: entry["depends"] for n, entry in json.loads(lock)["packages"].items()}, [*wheels]

    plotting = {"matplotlib": ["py-parsing"], "py-parsing": []}
    assert found() == (plotting | {"scipy": []}, [])
    (tmp_path / "matplotlib.whl").write_text("wheel")
    with pytest.raises(dw.OptionError, match=r"py-parsing\.whl is missing"):
        found()
    (tmp_path / "py-parsing.whl").write_text("wheel")
    assert found() == (plotting, ["matplotlib.whl", "py-parsing.whl"])


def test_the_lessons_have_all_that_dragonwidgets_needs_in_a_browser():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    pinned = dict(wheel.file.split("-")[:2] for wheel in packages.pinned("kernel"))
    browser = {"sys_platform": "emscripten", "platform_machine": "wasm32"}
    for need in map(Requirement, project["dependencies"] + project["optional-dependencies"]["rl"]):
        is_at_hand = need.name in (*bundle.PACKAGES, "numpy", "matplotlib")
        if not is_at_hand and (not need.marker or need.marker.evaluate(browser)):
            assert pinned[need.name] in need.specifier


def test_a_cell_that_stops_at_its_plot_has_done_all_its_other_work():
    def is_plain(statement):
        is_definition = isinstance(statement, ast.FunctionDef)
        return is_definition or not re.search(r"\b(plt|plot)\b[.(]|pyplot", ast.unparse(statement))

    for name, data in read_notebooks(solutions=True).items():
        cells = json.loads(data)["cells"] if name[0].isdigit() else []
        for cell in (cell for cell in cells if cell["cell_type"] == "code"):
            rest = list(dropwhile(is_plain, ast.parse("".join(cell["source"])).body))
            after = "\n".join(map(ast.unparse, rest[1:]))
            assert not re.search(r"\b(print|display|import|def)\b", after), name
            assert not after or after.endswith("plt.show()"), name
