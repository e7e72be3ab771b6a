"""Run at export, under Node.js: it shows that a site can start, and compiles what that imports."""

from importlib import import_module
from pkgutil import walk_packages

from dragonwidgets import boards, pages
from dragonwidgets.hosts.site.browser.compiling import compile_imported
from dragonwidgets.hosts.site.browser.home import home_of
from dragonwidgets.hosts.site.browser.start import start
from dragonwidgets.pages.maker.page import maker
from dragonwidgets.words import speaking
from dragonwidgets.words.languages import names


def rehearse() -> bytes:
    for role in ("page", "forms"):
        start(role, lambda *_: None, "en")
    # These are put off until they are used.
    for name in ("numpy.ma", "numpy.random", "encodings.cp437", "encodings.cp1252"):
        import_module(name)
    for package in (boards, pages):
        for module in walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    with speaking(list(names())[-1]):
        maker(home_of("", "./"), {})
    return compile_imported(optimize=2)  # without docstrings, a megabyte of the download
