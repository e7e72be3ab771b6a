"""The notices that the licences of a site's parts ask for."""

import json
import re
import sys
import sysconfig
from collections.abc import Iterable, Mapping
from pathlib import Path

from dragonwidgets.hosts.site.bundle import PACKAGES, distribution_of, unzipped

_LICENCE = re.compile("LICEN[CS]E|COPYING|NOTICE")
_FRONT_ENDS = ("voila", "jupyterlab_widgets", "jupyterlab")  # Voilà is built of JupyterLab's parts


Notices = Iterable[tuple[str, str]]  # a part's name, and a text


def of_wheel(wheel: Path | bytes) -> Notices:
    for name, data in unzipped(wheel).items():
        folder, _, inside = name.partition(".dist-info/")
        if inside.startswith("licenses/") or _LICENCE.match(inside):
            yield folder.replace("-", " "), data.decode(errors="replace")


def of_scripts(front_end: Mapping[str, Path]) -> Notices:
    for name, path in sorted(front_end.items()):
        if name.endswith(".LICENSE.txt"):
            yield name.removesuffix(".LICENSE.txt"), path.read_text("utf-8")
        elif name.endswith("third-party-licenses.json"):
            for each in json.loads(path.read_bytes())["packages"]:
                text = each["extractedText"] or each["licenseId"]
                yield f"{each['name']} {each['versionInfo']}", text


def _of_the_games(numpy: Path, front_end: Mapping[str, Path]) -> Notices:
    yield "Pyodide", Path(__file__).with_name("pyodide-notice.txt").read_text("utf-8")
    for folder in {sysconfig.get_path("stdlib"), sys.base_prefix}:
        for file in Path(folder).glob("LICENSE*.txt"):
            yield "Python", file.read_text("utf-8")
    yield from of_wheel(numpy)
    for package in map(distribution_of, (*PACKAGES, *_FRONT_ENDS)):
        for part in package.files or ():
            if part.parts[0].endswith(".dist-info") and _LICENCE.match(part.name):
                yield f"{package.name} {package.version}", part.read_text("utf-8")
    yield from of_scripts(front_end)


def notices(numpy: Path, front_end: Mapping[str, Path], more: Notices = ()) -> bytes:
    """A text that several parts have stands once, under all their names."""
    parts: dict[str, dict[str, None]] = {}
    for part, text in (*_of_the_games(numpy, front_end), *more):
        parts.setdefault(text.strip(), {})[part] = None
    sections = (f"{'=' * 80}\n{', '.join(names)}\n\n{text}\n" for text, names in parts.items())
    return "\n".join(sections).encode("utf-8-sig")  # a host may not say that it is UTF-8
