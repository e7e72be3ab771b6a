"""What an install brings, and what it leaves alone. The slow tests need PyPI and npm."""

import ast
import json
import shutil
import subprocess
import sys
import tomllib
import venv
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from dragonwidgets.hosts.site import bundle, parts

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
NEEDS = [*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["rl"]]
STUDENT = ROOT / "tests/student.py"
# Colab's JupyterLab is new, and brings the server that it needs.
REPLACED = {"anaconda": {"ipywidgets"}, "colab": {"ipywidgets", "jupyter-server"}}

# In Pyodide, each of these has no wheel, or needs one that has none.
CANNOT_BE_HAD = {
    "ipykernel",
    "jupyter-server",
    "jupyterlab",
    "nono-py",
    "psutil",
    "tornado",
    "voila",
}
IN_PYODIDE = """
import { readFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

const python = await loadPyodide();
python.unpackArchive(new Uint8Array(readFileSync("packages.zip")), "zip");
python.runPython(readFileSync("program.py", "utf8"));
"""
REFUSALS = """
from concurrent.futures import ThreadPoolExecutor
from dragonwidgets.cli.main import main

for call in (
    lambda: dw.mark("class.zip"),
    lambda: dw.mark(bots, game="ur", tokens=2, jobs=2),
    lambda: dw.tournament("class.zip"),
    lambda: dw.simulate("ur", 10, executor=ThreadPoolExecutor()),
    lambda: main(["serve"]),
):
    try:
        call()
    except (dw.DragonError, SystemExit) as error:
        print(error)
"""


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.partition(".")[0]


def test_all_that_is_imported_is_declared():
    imported = {name for path in ROOT.glob("dragonwidgets/**/*.py") for name in imports_of(path)}
    # nono-py is not installed on every system.
    homes = packages_distributions() | {"nono_py": ["nono-py"]}
    others = imported - sys.stdlib_module_names - {"dragonwidgets"}
    declared = {Requirement(need).name for need in NEEDS}
    assert {canonicalize_name(homes[name][0]) for name in others} - declared == set()


@pytest.mark.slow
@pytest.mark.parametrize("environment", REPLACED)
def test_pip_replaces_nothing_that_a_students_environment_stands_on(environment, tmp_path):
    """What is there already is only names and versions, so that nothing need be installed."""
    venv.create(tmp_path, symlinks=True)
    lines = (ROOT / f"tests/data/environments/{environment}.txt").read_text().splitlines()
    there = dict(line.split("==") for line in lines if not line.startswith("#"))
    site = next(tmp_path.glob("lib/*/site-packages"))
    for name, version in there.items():
        (about := site / f"{name.replace('-', '_')}-{version}.dist-info").mkdir()
        (about / "METADATA").write_text(
            f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
        )
    command = [sys.executable, "-m", "pip", "--python", tmp_path / "bin/python", "install"]
    command += ["--quiet", "--dry-run", "--report", tmp_path / "report.json", *NEEDS]
    subprocess.run(command, check=True)
    report = json.loads((tmp_path / "report.json").read_text("utf-8"))
    coming = {canonicalize_name(each["metadata"]["name"]) for each in report["install"]}
    assert coming & there.keys() == REPLACED[environment]


@pytest.mark.slow
def test_pyodide_does_a_students_work_and_refuses_what_needs_processes(tmp_path):
    needs = map(Requirement, PROJECT["dependencies"])
    browser = {"sys_platform": "emscripten", "platform_machine": "wasm32"}
    there = {need.name for need in needs if not need.marker or need.marker.evaluate(browser)}
    assert there.isdisjoint(CANNOT_BE_HAD)
    packages = bundle.unzipped(parts.numpy_wheel(None))
    for package in there & {"cachetools", "cloudpickle", "platformdirs", "threadpoolctl", "tqdm"}:
        packages |= {name: path.read_bytes() for name, path in bundle._installed(package).items()}
    packages |= {n: path.read_bytes() for n, path in bundle._installed("dragonwidgets").items()}
    files = parts.pyodide(None) | {"packages.zip": bundle.zipped(packages)}
    files |= {
        "run.mjs": IN_PYODIDE.encode(),
        "program.py": STUDENT.read_bytes() + REFUSALS.encode(),
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    printed = subprocess.check_output([shutil.which("node"), "run.mjs"], cwd=tmp_path, text=True)
    usual = subprocess.check_output([sys.executable, STUDENT], text=True)
    assert printed.startswith(usual)
    assert printed.removeprefix(usual).count("Python in a browser cannot start") == 5
