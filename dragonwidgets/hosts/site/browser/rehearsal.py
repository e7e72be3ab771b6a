"""Run at export, under Node.js: it shows that a site can start, and compiles what that imports."""

import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from io import BytesIO
from pkgutil import walk_packages
from typing import Any
from zipfile import ZipFile

from dragonwidgets import boards, pages
from dragonwidgets.hosts.site.browser.home import home_of
from dragonwidgets.hosts.site.browser.start import start
from dragonwidgets.pages.maker.page import maker
from dragonwidgets.words import speaking
from dragonwidgets.words.languages import names

_HEADER = MAGIC_NUMBER + bytes(12)  # PEP 552; with no source beside it, its date is not checked


def rehearse() -> bytes:
    """A zip of compiled modules, each under the path that its source has inside its own zip."""
    for role in ("page", "forms"):
        start(role, lambda *_: None, "en")
    for name in ("numpy.ma", "numpy.random"):  # NumPy puts these off until they are used
        import_module(name)
    for package in (boards, pages):
        for module in walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    with speaking(list(names())[-1]):
        maker(home_of("", "./"), {})
    specs: list[Any] = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    loaded = {spec.name: spec for spec in specs if spec and str(spec.origin).endswith(".py")}
    with ZipFile(compiled := BytesIO(), "w") as archive:
        for name, spec in loaded.items():
            path = name.replace(".", "/") + "/__init__" * spec.loader.is_package(name) + ".py"
            source = spec.loader.get_data(spec.origin)
            # Without docstrings, which are a megabyte of the download.
            code = compile(source, path, "exec", dont_inherit=True, optimize=2)
            archive.writestr(path, _HEADER + marshal.dumps(code))
    return compiled.getvalue()
