"""The packages that a kernel fetches only once a cell imports them, such as matplotlib."""

import hashlib
import json
from collections.abc import Set
from pathlib import Path

from dragonwidgets.engine.errors import OptionError
from dragonwidgets.hosts.site import parts


def _plain(name: str) -> str:
    return name.lower().replace("_", "-")


def further_packages(copy: Path | None, shipped: Set[str]) -> tuple[bytes, dict[str, bytes]]:
    """Gives the kernel's lock file, and matplotlib's wheels if this copy of Pyodide has them.

    What is shipped is left out of the lock, or matplotlib would bring a second NumPy.
    """
    lock = json.loads(parts.files_in(copy, [parts.LOCK])[parts.LOCK])
    listed = {_plain(name): entry for name, entry in lock["packages"].items()}
    listed = {name: entry for name, entry in listed.items() if name not in map(_plain, shipped)}
    for entry in listed.values():
        entry["depends"] = [n for n in map(_plain, entry["depends"]) if n in listed]

    plotting = [name for name in listed if name == "matplotlib"]
    for name in plotting:  # the list grows as we go
        plotting += [need for need in listed[name]["depends"] if need not in plotting]
    hashes = {listed[name]["file_name"]: listed[name]["sha256"] for name in plotting}
    wheels = parts.files_in(copy, hashes)
    if not plotting or listed[plotting[0]]["file_name"] not in wheels:
        return json.dumps(lock | {"packages": listed}).encode(), {}
    for file, sha256 in hashes.items():
        if hashlib.sha256(wheels.get(file, b"")).hexdigest() != sha256:
            raise OptionError(f"--pyodide {copy} has matplotlib, but {file} is missing or damaged.")
    return json.dumps(lock | {"packages": {n: listed[n] for n in plotting}}).encode(), wheels
