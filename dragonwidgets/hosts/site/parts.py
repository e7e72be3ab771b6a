"""The parts of a site that no installation has: Pyodide, and wheels for it."""

import hashlib
import json
import shutil
import sys
import tarfile
from collections.abc import Collection, Sequence
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from platformdirs import user_cache_path

from dragonwidgets.engine.errors import DragonError, OptionError
from dragonwidgets.files import write_atomically
from dragonwidgets.hosts.site import tools

PYODIDE_VERSION, NUMPY_VERSION = "314.0.8", "2.6.0"
GET_NODE = {
    "win32": "winget install OpenJS.NodeJS.LTS",
    "darwin": "brew install node",
}.get(sys.platform, "sudo apt install nodejs npm")

_ABI, _PYTHON = "2026_0", "3.14"
_PLATFORM = f"pyemscripten_{_ABI}_wasm32"
LOCK = "pyodide-lock.json"
_NEEDED = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", LOCK)


class Pinned(NamedTuple):
    file: str
    sha256: str

    @property
    def in_cache(self) -> Path:
        return user_cache_path("dragonwidgets") / "site" / self.file

    def read_from(self, folder: Path) -> bytes | None:
        data = (folder / self.file).read_bytes() if (folder / self.file).is_file() else b""
        return data if hashlib.sha256(data).hexdigest() == self.sha256 else None


PYODIDE = Pinned(
    f"pyodide-{PYODIDE_VERSION}.tgz",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
)
NUMPY = Pinned(
    f"numpy-{NUMPY_VERSION}-cp314-cp314-{_PLATFORM}.whl",
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
)


def _kept(part: Pinned) -> Path | None:
    return part.in_cache if part.read_from(part.in_cache.parent) else None


def _fetch(wanted: Sequence[Pinned], command: Sequence[str], destination_option: str) -> None:
    """Fetches into the cache by a manager's own command, so that mirrors and proxies apply."""
    what = wanted[0].file + f" and {len(wanted) - 1} more" * (len(wanted) > 1)
    print(f"Fetching {what}, to keep for next time.", flush=True)
    with TemporaryDirectory() as download:
        tools.run([*command, destination_option, download], f"{what} could not be fetched")
        for part in wanted:
            if (data := part.read_from(Path(download))) is None:
                raise DragonError(f"What came for {part.file} has the wrong hash, and is not used.")
            part.in_cache.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(part.in_cache, data, DragonError)


def _fetch_pyodide() -> Path:
    if (npm := shutil.which("npm")) is None:
        raise DragonError(
            "Pyodide is fetched with npm, which comes with Node.js and is not installed. "
            f"Give --pyodide a copy of Pyodide {PYODIDE_VERSION}, or run:\n\n    {GET_NODE}"
        )
    command = [npm, "pack", "--ignore-scripts", f"pyodide@{PYODIDE_VERSION}"]
    _fetch([PYODIDE], command, "--pack-destination")
    return PYODIDE.in_cache


def files_in(copy: Path | None, names: Collection[str]) -> dict[str, bytes]:
    """Gives those of these files that a copy of Pyodide has. Without a copy, npm's is read."""
    copy = copy or _kept(PYODIDE) or _fetch_pyodide()
    if copy.is_dir():
        return {name: (copy / name).read_bytes() for name in names if (copy / name).is_file()}
    if not tarfile.is_tarfile(copy):
        return {}
    with tarfile.open(copy) as archive:
        found = ((Path(member.name).name, archive.extractfile(member)) for member in archive)
        return {name: file.read() for name, file in found if file and name in names}


def pyodide(copy: Path | None) -> dict[str, bytes]:
    """Gives Pyodide's files by name. `copy` is a folder or an archive that has them."""
    if copy and not copy.exists():
        raise OptionError(f"--pyodide {copy} does not exist.")
    files = files_in(copy, _NEEDED)
    if missing := [name for name in _NEEDED if name not in files]:
        raise OptionError(f"--pyodide {copy} is no copy of Pyodide: it has no {missing[0]}.")
    if (info := json.loads(files[LOCK])["info"]).get("abi_version") != _ABI:
        raise OptionError(
            f"--pyodide {copy} has Python {info.get('python')}, and NumPy is built for {_PYTHON}. "
            f"Use Pyodide {PYODIDE_VERSION}."
        )
    files[LOCK] = json.dumps({"info": info, "packages": {}}).encode()  # it is to fetch nothing
    return files


def wheels(wanted: Sequence[Pinned], pyodide_copy: Path | None) -> list[Path]:
    """Gives these wheels. With no network, they can be put into the folder of a copy of Pyodide."""
    found = {
        part: pyodide_copy / part.file
        if pyodide_copy and part.read_from(pyodide_copy)
        else _kept(part)
        for part in wanted
    }
    if missing := [part for part in wanted if not found[part]]:
        if find_spec("pip") is None:
            raise DragonError(
                f"{missing[0].file} is fetched with pip, which is not installed. "
                f"Run:\n\n    {sys.executable} -m ensurepip"
            )
        command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        command += [f"--platform={_PLATFORM}", f"--python-version={_PYTHON}"]
        command += ["==".join(part.file.split("-")[:2]) for part in missing]
        _fetch(missing, command, "--dest")
    return [found[part] or part.in_cache for part in wanted]


def numpy_wheel(pyodide_copy: Path | None) -> Path:
    return wheels([NUMPY], pyodide_copy)[0]
