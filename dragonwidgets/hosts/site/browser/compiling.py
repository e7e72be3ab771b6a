"""Compiles modules at export, in the Python that will run them."""

import marshal
import sys
from importlib.util import MAGIC_NUMBER
from io import BytesIO
from typing import Any
from zipfile import ZipFile

_HEADER = MAGIC_NUMBER + b"\1" + bytes(11)  # PEP 552: it is not checked against its source


def compile_imported(optimize: int) -> bytes:
    """Zips all that has been imported, each under the path of its source inside its own zip."""
    specs: list[Any] = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    loaded = {spec.name: spec for spec in specs if spec and str(spec.origin).endswith(".py")}
    with ZipFile(compiled := BytesIO(), "w") as archive:
        for name, spec in loaded.items():
            path = name.replace(".", "/") + "/__init__" * spec.loader.is_package(name) + ".py"
            source = spec.loader.get_data(spec.origin)
            code = compile(source, path, "exec", dont_inherit=True, optimize=optimize)
            archive.writestr(path, _HEADER + marshal.dumps(code))
    return compiled.getvalue()
