"""Python for the browser: Pyodide, and the packages that a board imports, in three large files.

The packages are those installed here, so that each is of one release with its front end.
"""

import gzip
import shutil
import subprocess
from collections.abc import Mapping
from importlib.metadata import distribution
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

from dragonwidgets.engine.errors import DragonError
from dragonwidgets.hosts.server.kernels.scripts import list_files
from dragonwidgets.hosts.site.parts import GET_NODE
from dragonwidgets.words.compiling import compiled
from dragonwidgets.words.languages import catalogues, name_only

Files = dict[str, bytes]

PACKAGES = (
    "anywidget",
    "babel",
    "cachetools",
    "comm",
    "ipydatawidgets",
    "ipywidgets",
    "jinja2",
    "markupsafe",
    "platformdirs",
    "psygnal",
    "pythreejs",
    "segno",
    "threadpoolctl",
    "traitlets",
    "traittypes",
    "typing_extensions",
)

_CATALOGUE = "dragonwidgets/words/catalogues/{}.mo"
_UNUSED_FOLDERS = {"__pycache__", "tests", "f2py", "testing", "_pyinstaller", "fft", "polynomial"}
# Parts of the standard library that nothing here imports, even late.
_LIBRARY_UNUSED = (
    *("_pydatetime", "_pydecimal", "_pyio", "_pyrepl", "bdb", "cProfile", "cmd.", "configparser"),
    *("dbm", "doctest", "ftplib", "http/cookie", "http/server", "imaplib", "logging/config"),
    *("logging/handlers", "mailbox", "modulefinder", "multiprocessing", "optparse", "pdb"),
    *("pickletools", "plistlib", "poplib", "profile", "pstats", "pydoc", "smtplib", "socketserver"),
    *("tarfile", "trace.", "unittest", "wave", "wsgiref", "xml/dom", "xmlrpc"),
)
_NUMPY_UNUSED = ("numpy/linalg/lapack_lite", "numpy/_core/_rational_", "numpy/_core/_umath_tests")
# Within the next.
_OURS_USED = ("hosts/site/__init__", "hosts/site/browser", "arena/__init__", "arena/balance")
_OURS_UNUSED = (
    "hosts/server",
    "hosts/site",
    "hosts/notebook",
    "cli",
    "arena",
    "lessons",
    "learning",
    "words/catalogues",
    "pages/static",
    "pages/pictures",
)


def _unzipped(archive: Path | bytes) -> Files:
    with ZipFile(BytesIO(archive) if isinstance(archive, bytes) else archive) as opened:
        return {file.filename: opened.read(file) for file in opened.filelist if not file.is_dir()}


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """Zips with no dates, so that the same files make the same site, and no compression yet."""
    with ZipFile(data := BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name])
    return data.getvalue()


def _installed(package: str) -> dict[str, Path]:
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise DragonError(f"{package} is not installed. Install dragonwidgets again.")
    origin = Path(spec.origin)
    if spec.submodule_search_locations is None:
        return {origin.name: origin}
    return {f"{package}/{name}": path for name, path in list_files([origin.parent]).items()}


def _is_used(name: str, *endings: str) -> bool:
    return name.endswith(endings) and _UNUSED_FOLDERS.isdisjoint(PurePosixPath(name).parts)


def _packages(numpy: Path) -> Files:
    files = {
        name: data
        for name, data in _unzipped(numpy).items()
        if _is_used(name, ".py", ".so") and not name.startswith(_NUMPY_UNUSED)
    }
    for name, path in _installed("dragonwidgets").items():
        inside = name.partition("/")[2]
        is_spare = inside.startswith(_OURS_UNUSED) and not inside.startswith(_OURS_USED)
        if _is_used(name, "") and not is_spare and path.is_file():
            files[name] = path.read_bytes()
    for package in PACKAGES:
        for name, path in _installed(package).items():
            if _is_used(name, ".py", ".json"):
                files[name] = path.read_bytes()
        version = distribution(package).version  # some look up their own
        about = f"Name: {package}\nVersion: {version}\n"
        files[f"{package}-{version}.dist-info/METADATA"] = about.encode()
    return files


def _words(code: str) -> Files:
    """Gathers what one language needs: its catalogue, and Babel's data on it."""
    data = [
        "global.dat",
        *(f"locale-data/{name}.dat" for name in {"root", code, code.split("_")[0]}),
    ]
    babel = _installed("babel")
    files = {f"babel/{name}": babel[f"babel/{name}"].read_bytes() for name in data}
    return files | {_CATALOGUE.format(code): compiled(catalogues()[code])}


def _compiled(pyodide: Files, packages: Files) -> Files:
    """Compiles each module that a start imports, which halves a start's time."""
    if (node := shutil.which("node")) is None:
        print(f"With Node.js the site would start about twice as fast. To get it: {GET_NODE}")
        return {}
    with TemporaryDirectory() as name:
        folder = Path(name)
        for file, data in (pyodide | {"packages.zip": _zipped(packages)}).items():
            (folder / file).write_bytes(data)
        script = shutil.copy(Path(__file__).with_name("rehearse.js"), folder / "rehearse.mjs")
        done = subprocess.run(
            [node, script], cwd=folder, capture_output=True, text=True, errors="replace"
        )
        if done.returncode:
            raise DragonError(
                "The site would not start when it was tried under Node.js, which must be version "
                f"20 or later:\n{done.stderr.strip()[-1500:]}"
            )
        return _unzipped(folder / "compiled.zip")


def python_files(pyodide: Files, numpy: Path) -> Files:
    """Gathers the site's Python by name. Large files are gzipped, since not every host would."""
    packages, words = _packages(numpy), {code: _words(code) for code in catalogues()}
    modules = _compiled(pyodide, packages | next(iter(words.values()), {}))
    # Babel goes with each language, and only its name with the rest.
    babel = {name: packages.pop(name) for name in list(packages) if name.startswith("babel/")}
    babel = {name: data for name, data in babel.items() if not name.startswith("babel/messages")}
    packages |= {_CATALOGUE.format(code): name_only(code) for code in words}

    def ready(files: Files) -> bytes:
        spare = {name for name in files if name in modules or name.startswith(_LIBRARY_UNUSED)}
        kept = {name: data for name, data in files.items() if name not in spare}
        return _zipped(kept | {f"{name}c": modules[name] for name in files if name in modules})

    large = {
        "interpreter.bin": pyodide["pyodide.asm.wasm"],
        "library.bin": ready(_unzipped(pyodide["python_stdlib.zip"])),
        "packages.bin": ready(packages),
        **{f"words/{code}.bin": ready(babel | files) for code, files in words.items()},
    }
    # Not every host knows that .mjs is a script.
    small = {"pyodide.js": "pyodide.mjs", "pyodide.asm.js": "pyodide.asm.mjs"}
    small["pyodide-lock.json"] = "pyodide-lock.json"
    files = {name: gzip.compress(data, mtime=0) for name, data in large.items()}
    return files | {name: pyodide[theirs] for name, theirs in small.items()}
