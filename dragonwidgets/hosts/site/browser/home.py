"""Where a site keeps its pages."""

from dragonwidgets.pages.home import Home


def home_of(assets: str, folder: str = "") -> Home:
    """`folder` is the site's whole address, which only a browser knows."""
    return Home("./", "play.html", "table.html", "make.html", assets, shared=folder)
