"""`dragonwidgets lab`: JupyterLab on the user's own copy of the notebooks."""

import argparse
import json
import os
import re
from pathlib import Path
from typing import Any

from dragonwidgets.cli.options import add_server_options
from dragonwidgets.engine.errors import OptionError
from dragonwidgets.files import write_atomically

INDEX = "index.ipynb"
_CONFIG = Path(__file__).parent / "jupyter" / "config"  # binder/postBuild copies the same
_FOLDED = "<details><summary>Solution</summary>"
_SOLUTION = re.compile(rf"\s*{_FOLDED}.*?</details>", re.DOTALL)


def add_to(commands: Any) -> None:
    lab = commands.add_parser("lab", help="open JupyterLab on your own copy of the notebooks")
    lab.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=Path("dragonwidgets-notebooks"),
        help="where the copy is kept (%(default)s); files that are there are never overwritten",
    )
    lab.add_argument(
        "--no-solutions", action="store_true", help="copy the lessons without their solutions"
    )
    lab.add_argument("--copy-only", action="store_true", help="make the copy, and start nothing")
    add_server_options(lab)
    lab.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    copy_notebooks(options.folder, solutions=not options.no_solutions)
    if not options.copy_only:
        open_lab(options.folder, options.port, browser=not options.no_browser)


def bundled_notebooks() -> Path:
    """Finds the notebooks. A wheel carries them inside the package, and a checkout at its top."""
    here = Path(__file__).parent
    return here / "notebooks" if (here / "notebooks").is_dir() else here.parents[1] / "notebooks"


def without_solutions(notebook: bytes) -> bytes:
    whole = json.loads(notebook)
    for cell in whole["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = _SOLUTION.sub("", "".join(cell["source"])).splitlines(keepends=True)
    return json.dumps(whole, indent=1, ensure_ascii=False).encode() + b"\n"


def read_notebooks(*, solutions: bool) -> dict[str, bytes]:
    """The notebooks and their data, by name."""
    files = {path.name: path.read_bytes() for path in sorted(bundled_notebooks().glob("[!.]*.*"))}
    return {
        name: without_solutions(data) if name.endswith(".ipynb") and not solutions else data
        for name, data in files.items()
    }


def copy_notebooks(folder: Path, *, solutions: bool = True) -> None:
    """Add the files that the folder lacks. Bytes only, as the originals may be read-only."""
    originals = read_notebooks(solutions=solutions)
    there = [copy for name in originals if (copy := folder / name).exists()]
    solved = [
        copy.name for copy in there if not solutions and _FOLDED.encode() in copy.read_bytes()
    ]
    if solved:
        raise OptionError(
            f"{folder} has lessons with their solutions already, and no file is ever overwritten: "
            f"{', '.join(solved)}. Name a new folder."
        )
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in originals.items():
        if (copy := folder / name) not in there:
            write_atomically(copy, data, OptionError)


def open_lab(folder: Path, port: int | None, *, browser: bool) -> None:
    from jupyterlab.labapp import LabApp

    folders = filter(None, [str(_CONFIG), os.environ.get("JUPYTER_CONFIG_PATH")])
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(folders)
    arguments = [
        "--ServerApp.ip=127.0.0.1",
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{INDEX}",
        # Jupyter stops for root, as in a container, unless told that this is meant.
        "--allow-root",
    ]
    if port is not None:
        arguments += [f"--port={port}", "--ServerApp.port_retries=0"]
    if not browser:
        arguments.append("--no-browser")
    LabApp.launch_instance(arguments)
