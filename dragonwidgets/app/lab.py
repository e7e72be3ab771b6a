"""`dragonwidgets lab`: JupyterLab on the user's own copy of the notebooks."""

from contextlib import suppress
from pathlib import Path

_FIRST_NOTEBOOK = "index.ipynb"


def bundled_notebooks() -> Path:
    """A wheel carries the notebooks inside the package; a checkout has them at its top."""
    here = Path(__file__).parent
    return here / "notebooks" if (here / "notebooks").is_dir() else here.parents[1] / "notebooks"


def copy_notebooks(folder: Path) -> None:
    """Add the notebooks that the folder lacks. Bytes only, as the originals may be read-only."""
    folder.mkdir(parents=True, exist_ok=True)
    for original in bundled_notebooks().glob("*.ipynb"):
        with suppress(FileExistsError), (folder / original.name).open("xb") as copy:
            copy.write(original.read_bytes())


def open_lab(folder: Path, port: int | None, *, browser: bool) -> None:
    from jupyterlab.labapp import LabApp

    copy_notebooks(folder)
    arguments = [
        "--ServerApp.ip=127.0.0.1",
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{_FIRST_NOTEBOOK}",
        # Jupyter stops for root, as in a container, unless told that this is meant.
        "--allow-root",
    ]
    if port is not None:
        arguments += [f"--port={port}", "--ServerApp.port_retries=0"]
    if not browser:
        arguments.append("--no-browser")
    LabApp.launch_instance(arguments)
