"""Run at export, under Node.js: it shows that a site can start, and compiles what that imports."""

import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from dragonwidgets.app.site.browser.start import start
from dragonwidgets.boards.catalogue import BOARDS

_HEADER = MAGIC_NUMBER + bytes(12)  # PEP 552; with no source beside it, its date is not checked


def rehearse() -> bytes:
    """A zip of compiled modules, each under the path that its source has inside its own zip."""
    start("page", lambda *_: None)
    for entry in BOARDS.values():
        import_module(f"dragonwidgets.boards.{entry.folder}.board")
    for name in ("dragonwidgets.boards.table.coach_jobs", "numpy.random"):
        import_module(name)
    with ZipFile(compiled := BytesIO(), "w") as archive:
        for module in list(sys.modules.values()):
            spec: Any = getattr(module, "__spec__", None)
            if spec and str(spec.origin).endswith(".py"):
                path = spec.name.replace(".", "/") + (
                    "/__init__" * spec.loader.is_package(spec.name)
                )
                if f"{path}.py" not in archive.NameToInfo:
                    code = marshal.dumps(spec.loader.get_code(spec.name))
                    archive.writestr(f"{path}.py", _HEADER + code)
    return compiled.getvalue()
