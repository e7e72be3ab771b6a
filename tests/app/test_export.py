"""The parts of an export that need no browser. tests/browser/test_export.py plays a whole site."""

import asyncio
import io
import json
import subprocess
import sys
import tarfile

import pytest

import dragonwidgets as dw
from dragonwidgets.chances import cache
from dragonwidgets.cli.main import main
from dragonwidgets.engine.errors import DragonError
from dragonwidgets.hosts.site import bundle, folder, games, parts
from dragonwidgets.hosts.site.browser.address import Address
from dragonwidgets.hosts.site.browser.helpers import Helper, Helpers
from dragonwidgets.pages.links import pack_game
from dragonwidgets.table import coach_jobs
from dragonwidgets.work.jobs import Job, Lane


def write(site, text, own=()):
    files = {"a.js": text, "deep/b.js": text}
    edition = folder.edition_of(files)
    folder.write(
        site, edition, files, dict.fromkeys(["play.html", "index.html"], edition.encode()), own
    )
    return edition


def test_an_export_that_is_cut_off_anywhere_leaves_every_page_whole(tmp_path, monkeypatch):
    real = folder.write_atomically
    for allowed in range(5):
        site = tmp_path / str(allowed)
        write(site, b"old")
        (site / "CNAME").write_text("kept")
        calls = iter(range(allowed))

        def failing(*arguments, calls=calls):
            if next(calls, None) is None:
                raise KeyboardInterrupt
            real(*arguments)

        with monkeypatch.context() as patch:
            patch.setattr(folder, "write_atomically", failing)
            with pytest.raises(KeyboardInterrupt):
                write(site, b"new")
        for page in ("play.html", "index.html"):
            edition = site / (site / page).read_text()
            assert (edition / "a.js").read_text() == (edition / "deep/b.js").read_text()
        edition = write(site, b"newest")
        assert [path.name for path in site.glob("files-*")] == [edition]
        assert (site / "CNAME").read_text() == "kept"


def test_an_export_knows_the_games_of_the_one_before(tmp_path):
    write(tmp_path, b"old", ["a", "b"])
    assert folder.games_in(tmp_path) == ["a", "b"]


def test_an_address_follows_its_match_and_names_the_sites_own_games():
    game = dw.Game.track(12, title="Mine")
    made = {"my-board": pack_game(game.rules.spec)}
    address = Address("game=My-Board&seed=1&coach=1", made)
    assert (
        address.for_match(address.new_match(), address.settings) == "game=My-Board&seed=1&coach=1"
    )
    for other in (dw.Match("snakes-and-ladders", jumps=True), dw.Match(game.replace(faces=4))):
        sent = Address(address.for_match(other, address.settings), {})
        assert (sent.new_match().rules, sent.settings.coach) == (other.rules, True)
    assert Address("game=my-board&toolbar=1", {}).rules is None
    with pytest.raises(dw.OptionError, match="Did you mean 'my-board'"):
        Address("game=my-bord", made).new_match()


def test_a_folder_of_other_things_is_refused_and_a_repository_is_not(tmp_path):
    (tmp_path / ".git").mkdir()
    folder.check(tmp_path)
    (tmp_path / "index.html").write_text("mine")
    for target, message in ((tmp_path, "such as index.html"), (tmp_path / "index.html", "a file")):
        with pytest.raises(SystemExit, match=message):
            main(["export", str(target)])
    assert (tmp_path / "index.html").read_text() == "mine"


def test_a_files_name_is_its_link_and_never_a_presets(tmp_path):
    names = ["My Board!.TOML", "ludo.toml", "雨.toml.txt", "पहेली.toml"]
    for name in [*names, "my board.toml"]:
        dw.Game.track(12).save(tmp_path / name)
    offers = games.offers([tmp_path / name for name in [*names, names[0]]])
    assert [offer.name for offer in offers if offer.made] == [
        "my-board",
        "my-ludo",
        "雨",
        "पहेली",
    ]
    assert {offer.name: list(offer.among_people) for offer in offers}["ur"] == [2]
    with pytest.raises(dw.OptionError, match="both be 'my-board'"):
        games.offers([tmp_path / names[0], tmp_path / "my board.toml"])
    with pytest.raises(SystemExit, match=r"--game gone\.toml"):
        main(["export", str(tmp_path / "site"), "--game", str(tmp_path / "gone.toml")])
    assert not (tmp_path / "site").exists()


def test_a_missing_tool_is_named_with_the_line_to_run(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("PATH", "")
    with pytest.raises(dw.DragonError, match=parts.GET_NODE):
        parts.pyodide(None)
    monkeypatch.setattr(parts, "find_spec", lambda name: None)
    with pytest.raises(dw.DragonError, match="-m ensurepip"):
        parts.numpy_wheel(None)


def test_a_download_with_another_hash_is_not_kept(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    fake = f"import sys; open(sys.argv[2] + '/{parts.NUMPY.file}', 'w').write('other')"
    with pytest.raises(dw.DragonError, match="wrong hash"):
        parts._fetch([parts.NUMPY], [sys.executable, "-c", fake], "--dest")
    assert not list(tmp_path.rglob("*.whl"))


@pytest.mark.parametrize("packed", [False, True])
def test_a_copy_of_pyodide_must_be_whole_and_fit_numpy(tmp_path, packed):
    def copy(abi, names):
        lock = json.dumps({"info": {"abi_version": abi, "python": "3.13"}, "packages": {"x": 1}})
        with tarfile.open(tmp_path / "copy.tgz", "w:gz") as archive:
            for name in names:
                (tmp_path / name).write_text(lock)
                archive.add(tmp_path / name, f"package/{name}")
        return parts.pyodide(tmp_path / "copy.tgz" if packed else tmp_path)

    with pytest.raises(dw.OptionError, match=r"no pyodide\.asm\.mjs"):
        copy("2026_0", ["pyodide.mjs"])
    with pytest.raises(dw.OptionError, match=r"has Python 3\.13"):
        copy("2025_0", parts._NEEDED)
    assert (
        json.load(io.BytesIO(copy("2026_0", parts._NEEDED)["pyodide-lock.json"]))["packages"] == {}
    )


def test_a_page_imports_only_what_a_site_ships():
    code = """if True:
        import sys
        before = set(sys.modules)
        from dragonwidgets.hosts.site.browser.rehearsal import rehearse
        rehearse()
        new = (sys.modules[name] for name in sys.modules.keys() - before)
        print(*{m.__name__.split(".")[0] for m in new if ".py" in str(getattr(m, "__file__", ""))})
    """
    imported = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    outside = {name for name in imported - sys.stdlib_module_names if not name.startswith("_")}
    # psygnal wants the last only where it is compiled, and a site has its source.
    shipped = {*bundle.PACKAGES, "numpy", "dragonwidgets"}
    # Babel takes pytz only if it is there, and only a file that is opened needs the last two.
    late = {"babel", "bs4", "soupsieve"}
    assert outside - {"mypy_extensions", "pytz"} - late == shipped - late


def test_slow_jobs_go_to_helpers_and_a_studys_tables_come_back():
    rules, posted, studied = dw.Game.track(7, tokens=2, captures=True).rules, [], []
    helpers = Helpers(lambda *message: posted.append(message), lambda: studied.append(True))

    async def through_a_helper(job):
        waiting = asyncio.ensure_future(helpers.run(job))
        await asyncio.sleep(0)
        assert await helpers.run(Job(int)) == 0  # a quick job waits for no helper
        replies = []
        Helper(lambda *message: replies.append(message)).hear(*posted.pop())
        cache._tables.clear()
        for reply in replies:
            helpers.hear(*reply)
        return await waiting

    async def failing():
        waiting = asyncio.ensure_future(helpers.run(Job(int, Lane.CHANCES)))
        await asyncio.sleep(0)
        for _ in range(2):  # it is tried again
            helpers.hear("failed", "CHANCES", b"")
        await waiting

    assert asyncio.run(through_a_helper(coach_jobs.study(rules))) is True
    assert (studied, posted) == ([True], [("dismiss", "STUDY", b"")])
    assert any(key.endswith(cache.fingerprint(rules)) for key in cache.in_memory())
    with pytest.raises(dw.DragonError, match="could not finish"):
        asyncio.run(failing())
    assert not helpers.busy


def test_after_an_interrupted_export_the_next_still_knows_the_earlier_games(tmp_path):
    folder.write(tmp_path, "files-000000000000", {}, {}, ["old"])
    with pytest.raises(DragonError):
        folder.write(tmp_path, "files-000000000001", {}, {"no/such/page": b""}, ["new"])
    assert folder.games_in(tmp_path) == ["old", "new"]
    folder.write(tmp_path, "files-000000000001", {}, {}, ["new"])
    assert folder.games_in(tmp_path) == ["new"]
