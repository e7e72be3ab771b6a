"""Where a site keeps its pages."""

from dragonwidgets.pages.home import Home
from dragonwidgets.words import reader


def file_of(page: str) -> str:
    """Names a page's file in the reader's language. pages/route.js does the same."""
    return f"{page}.html" if reader().code == "en" else f"{page}.{reader().code}.html"


def home_of(assets: str, folder: str = "") -> Home:
    """`folder` is the site's whole address, which only a browser knows."""
    gallery = "./" if reader().code == "en" else file_of("index")
    return Home(gallery, file_of("play"), file_of("table"), file_of("make"), assets, shared=folder)
