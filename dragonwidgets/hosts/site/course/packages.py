"""The lessons' Python. Unlike the games', it keeps its docstrings, for students."""

import gzip
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath

from dragonwidgets.hosts.site import bundle
from dragonwidgets.hosts.site.bundle import Files
from dragonwidgets.hosts.site.parts import Pinned
from dragonwidgets.words.languages import catalogues

_OURS_UNUSED = tuple(
    f"dragonwidgets/{folder}/" for folder in ("cli", "hosts/server", "pages", "words/catalogues")
)
_UNUSED_FOLDERS = {"tests", "f2py", "_pyinstaller", "include", "licenses"}
_UNUSED_ENDINGS = (".a", ".png", ".ttf", ".pxd", "/RECORD")
_WITH_SOURCE = ("dragonwidgets/", "numpy/")  # a student's tracebacks pass through these
_CACHE_TAG = "cpython-314"


def pinned(group: str) -> list[Pinned]:
    groups = tomllib.loads(Path(__file__).with_name("wheels.toml").read_text("utf-8"))
    return [Pinned(*wheel) for wheel in groups[group].items()]


def gather(wheels: Sequence[Path | bytes]) -> Files:
    """The files of dragonwidgets, of the games' packages, and of these wheels."""
    files = {n: data for n, data in bundle.own_files().items() if not n.startswith(_OURS_UNUSED)}
    for wheel in wheels:
        for name, data in bundle.unzipped(wheel).items():
            is_hint = name.startswith("numpy/") and name.endswith(".pyi")
            is_spare = is_hint or name.endswith(_UNUSED_ENDINGS)
            if not is_spare and _UNUSED_FOLDERS.isdisjoint(PurePosixPath(name).parts):
                files[name] = data
    for package in bundle.PACKAGES:
        files |= bundle.package_files(package)
    for code in catalogues():
        files |= bundle.language_files(code)
    return files


def names_in(packages: Files) -> set[str]:
    return {name.partition("-")[0] for name in packages if name.endswith(".dist-info/METADATA")}


def python_files(pyodide: Files, packages: Files, site: Mapping[str, bytes]) -> Files:
    """Packs the standard library and the packages, without what the site's own files have."""
    library, packages = bundle.unzipped(pyodide["python_stdlib.zip"]), dict(packages)
    compiled = bundle.rehearsed(pyodide, packages, "dragonwidgets.hosts.site.course.kernel")
    for name, code in compiled.items():
        path = PurePosixPath(name)
        if name.startswith(_WITH_SOURCE):
            packages[str(path.parent / "__pycache__" / f"{path.stem}.{_CACHE_TAG}.pyc")] = code
        else:
            files = packages if name in packages else library
            files[f"{name}c"] = code
            del files[name]
    for name in bundle.unzipped(gzip.decompress(site["python/numpy.bin"])):
        del packages[name]
    archives = {"library.bin": library, "packages.bin": packages}
    return {n: gzip.compress(bundle.zipped(files), 6, mtime=0) for n, files in archives.items()}
