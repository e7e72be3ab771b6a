"""Gathers the files of a site's lessons."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from dragonwidgets.hosts.site import folder, notices, parts
from dragonwidgets.hosts.site.course import lite, packages
from dragonwidgets.hosts.site.course.lock import further_packages

_INDEX = "index.md"
_GONE = (
    "The lessons are no longer on the site. To keep them, add --lessons. "
    "Students' work stays in their browsers, and comes back with the lessons."
)


class Course(NamedTuple):
    files: Mapping[str, bytes]
    notices: notices.Notices
    link: str | None
    news: str


def _with_markdown_index(notebooks: Mapping[str, bytes]) -> dict[str, bytes]:
    """Swaps the index for its text. As a notebook, it would start a Python that nobody uses."""
    files = dict(notebooks)
    cells = json.loads(files.pop("index.ipynb"))["cells"]
    return files | {_INDEX: "\n\n".join("".join(cell["source"]) for cell in cells).encode()}


def build(
    notebooks: Mapping[str, bytes],
    pyodide: Path | None,
    edition: str,
    site: Mapping[str, bytes],
    front_end: Mapping[str, Path],
) -> Course:
    """Builds the lessons of this edition of a site. With no notebooks, there are none."""
    if not notebooks:
        return Course({}, (), None, _GONE)
    tool, kernel = (parts.wheels(packages.pinned(group), pyodide) for group in ("tool", "kernel"))
    print("Building JupyterLite for the lessons.", flush=True)
    wheels: list[Path | bytes] = [parts.numpy_wheel(pyodide), *kernel, *lite.kernel_wheels(tool)]
    shipped = packages.gather(wheels)
    lock, plotting = further_packages(pyodide, packages.names_in(shipped))
    contents = _with_markdown_index(notebooks)
    files, licences = lite.build(tool, contents, front_end, other_hosts=not plotting)

    python = packages.python_files(parts.pyodide(pyodide), shipped, site)
    python |= plotting | {parts.LOCK: lock}
    own = folder.edition_of(python)
    files |= {f"python/{own}/{name}": data for name, data in python.items()}
    places = {"shared": f"../../{edition}/python/", "own": f"{own}/", "cdn": not plotting}
    files["python/places.json"] = json.dumps(places).encode()

    wheels += [*tool, *plotting.values()]
    for wheel in wheels:
        licences += notices.of_wheel(wheel)
    link = f"{folder.LESSONS}/lab/index.html?path={_INDEX}"
    source = "the site itself" if plotting else "Pyodide's CDN"
    news = f"The lessons are at {link}. Their plots take matplotlib from {source}."
    return Course(files, licences, link, news)
