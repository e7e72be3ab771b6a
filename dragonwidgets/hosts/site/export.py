"""Gathers a site's files."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

from dragonwidgets.hosts.server.kernels.scripts import list_files
from dragonwidgets.hosts.server.kernels.voila_app import VoilaApp
from dragonwidgets.hosts.site import folder, games, parts
from dragonwidgets.hosts.site.bundle import python_files
from dragonwidgets.hosts.site.course import build as course
from dragonwidgets.hosts.site.notices import notices
from dragonwidgets.hosts.site.pages import FOLDERS, top_files
from dragonwidgets.pages.answers import ASSETS

_OWN = Path(__file__).parent / "static"
_SERVED = Path(__file__).parents[1] / "server" / "web" / "static"
_OF_THE_SERVER = ("no-mathjax.js", "wake-graphics.js")
_OTHER_PAGES = ("voila/reveal.js", "voila/treepage.js")  # of Voilà's, which a site has not


def export(
    target: Path, game_files: Sequence[Path], pyodide: Path | None, notebooks: Mapping[str, bytes]
) -> None:
    """Writes a site, with these notebooks as its lessons, once all of it is at hand."""
    target, pyodide = target.expanduser(), pyodide and pyodide.expanduser()
    folder.check(target)
    offers = games.offers(game_files)
    runtime, numpy = parts.pyodide(pyodide), parts.numpy_wheel(pyodide)
    files = dict(file for offer in offers for file in games.files_of(offer))
    print("Packing Python for the browser.", flush=True)
    files |= {f"python/{name}": data for name, data in python_files(runtime, numpy).items()}

    voila = VoilaApp("127.0.0.1", None, "/", "")
    front_end = {
        f"{FOLDERS[setting]}/{name}": path
        for setting, found in voila.files.items()
        for name, path in found.items()
    }
    paths = {name: path for name, path in front_end.items() if name.endswith(".js")}
    paths |= {name: _SERVED / name for name in _OF_THE_SERVER} | list_files([_OWN, *ASSETS])
    files |= {name: path.read_bytes() for name, path in paths.items() if name not in _OTHER_PAGES}

    edition = folder.edition_of(files | {"games": repr([o.made for o in offers]).encode()})
    lessons = course.build(notebooks, pyodide, edition, files, front_end)
    top = {"NOTICES.txt": notices(numpy, front_end, lessons.notices)}
    top |= top_files(voila, edition, files, offers, lessons.link)
    earlier, own = folder.games_in(target), [offer.name for offer in offers if offer.made]
    had_lessons = bool(folder.lessons_in(target))
    folder.write(target, edition, files, top, own, lessons.files)
    if notebooks or had_lessons:
        print(lessons.news)
    for name in (name for name in earlier if name not in own):
        print(f"?game={name} is no longer on the site. To keep it, name its file with --game.")
    print(f"The site is in {target}. To try it, run this and open http://127.0.0.1:8000/\n")
    print(f'    python3 -m http.server --bind 127.0.0.1 --directory "{target}"')
    print("\nA link has a slash before its question mark, which offline play needs:\n")
    for offer in [offer for offer in offers if offer.made] or offers[:1]:
        print(f"    {offer.title}: https://YOUR-HOST/{quote(target.resolve().name)}/?{offer.query}")
