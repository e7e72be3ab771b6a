"""Has JupyterLite's own tool build the application, in a temporary folder."""

import json
import os
import sys
from collections.abc import Mapping, Sequence
from importlib.metadata import entry_points
from pathlib import Path
from tempfile import TemporaryDirectory

from dragonwidgets.hosts.server.kernels.scripts import list_files
from dragonwidgets.hosts.site import notices, tools
from dragonwidgets.hosts.site.bundle import Files, unzipped
from dragonwidgets.markup import tag

_HERE = Path(__file__).parent
_KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel"
_PAGE = "lab/index.html"
_SHARED_EXTENSIONS = "/share/jupyter/labextensions/"


def _extensions_in(tool: Sequence[Path]) -> Files:
    files = (file for wheel in tool for file in unzipped(wheel).items())
    return {n.split(_SHARED_EXTENSIONS)[1]: data for n, data in files if _SHARED_EXTENSIONS in n}


def kernel_wheels(tool: Sequence[Path]) -> list[bytes]:
    """The Python side of JupyterLite's kernel."""
    files = _extensions_in(tool).items()
    return [data for n, data in files if n.endswith(".whl") and "widgetsnbextension-3" not in n]


def _inputs(
    tool: Sequence[Path], notebooks: Mapping[str, bytes], front_end: Mapping[str, Path], pypi: bool
) -> Files:
    settings = json.loads((_HERE / "jupyter-lite.json").read_bytes())
    settings["jupyter-config-data"]["litePluginSettings"][_KERNEL]["disablePyPIFallback"] = not pypi
    addons = entry_points(group="jupyterlite.addon.v0")
    others = [addon.name for addon in addons if not addon.value.startswith("jupyterlite_core.")]
    options = {
        "LiteBuildConfig": {
            "apps": ["lab"],
            "disable_addons": others,
            "ignore_sys_prefix": True,
            "no_sourcemaps": True,
            "no_unused_shared_packages": True,
            "output_dir": "../built",
            # So that one installation always exports the same files.
            "source_date_epoch": max(1, int(Path(__file__).stat().st_mtime)),
        },
        "FederatedExtensionAddon": {"extra_labextensions_path": ["../extensions"]},
    }
    files = {
        "project/jupyter-lite.json": json.dumps(settings).encode(),
        "project/jupyter_lite_config.json": json.dumps(options).encode(),
    }
    files |= {f"project/files/{name}": data for name, data in notebooks.items()}
    files |= {f"extensions/{name}": data for name, data in _extensions_in(tool).items()}
    for name, path in front_end.items():
        if name.startswith("extensions/") and not name.startswith("extensions/@voila"):
            files[name] = path.read_bytes()
    for wheel in tool:
        if "kernel" not in wheel.name:  # its build steps would only add a second Pyodide
            files |= {f"tool/{name}": data for name, data in unzipped(wheel).items()}
    return files


def build(
    tool: Sequence[Path],
    notebooks: Mapping[str, bytes],
    front_end: Mapping[str, Path],
    *,
    other_hosts: bool,
) -> tuple[Files, list[tuple[str, str]]]:
    """Gives the application's files, and the notices of its scripts."""
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for name, data in _inputs(tool, notebooks, front_end, other_hosts).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        # The user's own settings for Jupyter and JupyterLite are for other sites.
        apart = {n: value for n, value in os.environ.items() if not n.startswith("JUPYTER")}
        apart |= {"PYTHONPATH": str(folder / "tool"), "JUPYTER_CONFIG_DIR": str(folder / "none")}
        command = [sys.executable, "-m", "jupyterlite_core", "build"]
        tools.run(command, "JupyterLite could not be built", folder / "project", apart)
        paths = list_files([folder / "built"])
        files = {name: path.read_bytes() for name, path in sorted(paths.items())}
        licences = list(notices.of_scripts(paths))
    head = f"{tag('link', rel='icon', href='favicon.ico')}{tag('script', src='../lab-page.js')}"
    files[_PAGE] = files[_PAGE].replace(b"</title>", b"</title>" + head.encode(), 1)
    files["lab-page.js"] = (_HERE / "lab-page.js").read_bytes()
    files["python/pyodide.js"] = (_HERE / "pyodide.js").read_bytes()
    files[".gitignore"] = b"!build/\n"  # which most Python repositories would leave unpublished
    return files, licences
