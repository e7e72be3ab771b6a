"""Python for the browser: Pyodide, and the packages that a board imports, in four large files.

The packages are those installed here, so that each is of one release with its front end.
"""

import gzip
import shutil
from collections.abc import Mapping
from importlib.metadata import Distribution, distribution
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

from dragonwidgets.engine.errors import DragonError
from dragonwidgets.hosts.server.kernels.scripts import list_files
from dragonwidgets.hosts.site import tools
from dragonwidgets.hosts.site.parts import GET_NODE
from dragonwidgets.words.compiling import compiled
from dragonwidgets.words.languages import catalogues, name_only

Files = dict[str, bytes]

PACKAGES = (
    "anywidget",
    "babel",
    "bs4",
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
    "soupsieve",
    "threadpoolctl",
    "traitlets",
    "traittypes",
    "typing_extensions",
)

_CATALOGUE = "dragonwidgets/words/catalogues/{}.mo"
_UNUSED_FOLDERS = {"__pycache__", "tests", "f2py", "testing", "_pyinstaller", "fft", "polynomial"}
# Parts of the standard library that nothing here imports, even late. The rehearsal imports
# the few encodings that it needs, and whatever it imports is kept.
_LIBRARY_UNUSED = (
    *("_pydatetime", "_pydecimal", "_pyio", "_pyrepl", "bdb", "cProfile", "cmd.", "configparser"),
    *("dbm", "doctest", "ftplib", "http/cookie", "http/server", "imaplib", "logging/config"),
    *("logging/handlers", "mailbox", "modulefinder", "multiprocessing", "optparse", "pdb"),
    *("pickletools", "plistlib", "poplib", "profile", "pstats", "pydoc", "smtplib", "socketserver"),
    *("tarfile", "trace.", "unittest", "wave", "wsgiref", "xml/dom", "xmlrpc"),
    *("argparse", "asyncio/proactor", "asyncio/windows", "concurrent/interpreters"),
    *("compileall", "ctypes/_aix", "email/mime", "filecmp", "fileinput", "getopt", "getpass"),
    *("pyclbr", "pyodide/console", "symtable", "tabnanny", "timeit", "tracemalloc", "zipapp"),
    *(f"encodings/{name}" for name in ("cp", "hp_", "iso", "koi", "kz", "mac", "palm", "ptcp")),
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


def unzipped(archive: Path | bytes) -> Files:
    with ZipFile(BytesIO(archive) if isinstance(archive, bytes) else archive) as opened:
        return {file.filename: opened.read(file) for file in opened.filelist if not file.is_dir()}


def zipped(files: Mapping[str, bytes]) -> bytes:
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


def own_files() -> Files:
    found = _installed("dragonwidgets").items()
    return {n: path.read_bytes() for n, path in found if _is_used(n, "") and path.is_file()}


def distribution_of(package: str) -> Distribution:
    return distribution("beautifulsoup4" if package == "bs4" else package)


def package_files(package: str) -> Files:
    """What a browser needs of an installed package."""
    found = _installed(package).items()
    files = {name: path.read_bytes() for name, path in found if _is_used(name, ".py", ".json")}
    version = distribution_of(package).version  # some look up their own
    about = f"Name: {package}\nVersion: {version}\n"
    return files | {f"{package}-{version}.dist-info/METADATA": about.encode()}


def _packages(numpy: Path) -> Files:
    files = {
        name: data
        for name, data in unzipped(numpy).items()
        if _is_used(name, ".py", ".so") and not name.startswith(_NUMPY_UNUSED)
    }
    for name, data in own_files().items():
        inside = name.partition("/")[2]
        if not inside.startswith(_OURS_UNUSED) or inside.startswith(_OURS_USED):
            files[name] = data
    for package in PACKAGES:
        files |= package_files(package)
    return files


def language_files(code: str) -> Files:
    """Gathers what one language needs: its catalogue, and Babel's data on it."""
    data = [
        "global.dat",
        *(f"locale-data/{name}.dat" for name in {"root", code, code.split("_")[0]}),
    ]
    babel = _installed("babel")
    files = {f"babel/{name}": babel[f"babel/{name}"].read_bytes() for name in data}
    return files | {_CATALOGUE.format(code): compiled(catalogues()[code])}


def rehearsed(pyodide: Files, packages: Files, rehearsal: str) -> Files:
    """Runs that module's `rehearse`, which compiles what a start imports, to halve its time."""
    if (node := shutil.which("node")) is None:
        print(f"With Node.js the site would start about twice as fast. To get it: {GET_NODE}")
        return {}
    with TemporaryDirectory() as name:
        folder = Path(name)
        for file, data in (pyodide | {"packages.zip": zipped(packages)}).items():
            (folder / file).write_bytes(data)
        script = shutil.copy(Path(__file__).with_name("rehearse.js"), folder / "rehearse.mjs")
        failure = "The site would not start when it was tried under Node.js"
        tools.run(
            [node, script, rehearsal], f"{failure}, which must be version 20 or later", folder
        )
        return unzipped(folder / "compiled.zip")


def python_files(pyodide: Files, numpy: Path) -> Files:
    """Gathers the site's Python by name. Large files are gzipped, since not every host would."""
    packages, words = _packages(numpy), {code: language_files(code) for code in catalogues()}
    rehearsal = "dragonwidgets.hosts.site.browser.rehearsal"
    modules = rehearsed(pyodide, packages | next(iter(words.values()), {}), rehearsal)
    # NumPy's machine code has a file of its own, which the lessons share.
    binaries = {name: packages.pop(name) for name in list(packages) if name.endswith(".so")}
    # Babel goes with each language, and only its name with the rest.
    babel = {name: packages.pop(name) for name in list(packages) if name.startswith("babel/")}
    babel = {name: data for name, data in babel.items() if not name.startswith("babel/messages")}
    packages |= {_CATALOGUE.format(code): name_only(code) for code in words}

    def ready(files: Files) -> bytes:
        spare = {name for name in files if name in modules or name.startswith(_LIBRARY_UNUSED)}
        kept = {name: data for name, data in files.items() if name not in spare}
        return zipped(kept | {f"{name}c": modules[name] for name in files if name in modules})

    large = {
        "interpreter.bin": pyodide["pyodide.asm.wasm"],
        "library.bin": ready(unzipped(pyodide["python_stdlib.zip"])),
        "numpy.bin": zipped(binaries),
        "packages.bin": ready(packages),
        **{f"words/{code}.bin": ready(babel | files) for code, files in words.items()},
    }
    # Not every host knows that .mjs is a script.
    small = {"pyodide.js": "pyodide.mjs", "pyodide.asm.js": "pyodide.asm.mjs"}
    small["pyodide-lock.json"] = "pyodide-lock.json"
    files = {name: gzip.compress(data, mtime=0) for name, data in large.items()}
    return files | {name: pyodide[theirs] for name, theirs in small.items()}
