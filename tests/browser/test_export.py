"""A site that is exported by the installed wheel, and served as plain files under a sub-path."""

import csv
import hashlib
import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

import dragonwidgets as dw
from dragonwidgets.hosts.site.bundle import zipped
from dragonwidgets.hosts.site.course.kernel import NO_PLOT
from dragonwidgets.pages.links import pack_game
from dragonwidgets.rulebook.presets import find_game
from tests.browser.course import CDN, LiteView
from tests.browser.servers import Files, StaticHost, until
from tests.browser.views import NO_WEBGL, BoardView

TWINS = dw.Game.track(9, title="雨 <b>&", tokens=2, captures=True, seats=["human", "expert"])
SAMPLE = Path(__file__).parents[1] / "data" / "site-match-v1.json"
KEY = "dragonwidgets /school/games/ match "
FILL = """() => {
    for (let size = 2 ** 22, key = 0; size >= 1; key++) {
        try { localStorage.setItem(key, "0".repeat(size)) } catch { size /= 2 }
    }
}"""
REFUSE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Access is denied", "SecurityError") },
})"""
HOLD_PYTHON = """if (location.host && !sessionStorage.hasWorked) {
    const allowed = new Promise((resolve) => { window.letPythonWork = resolve });
    allowed.then(() => { sessionStorage.hasWorked = true });
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = async function (message, ...more) {
        if (["job", "ask"].includes(message.kind)) await allowed;
        post.call(this, message, ...more);
    };
}"""
TYPE_BEFORE_ANY_SCRIPT = """document.addEventListener("readystatechange", () => {
    if (document.forms.board) document.forms.board.elements.title.value = "Typed at once";
}, { once: true })"""

# The second starts when the first has written its file, and has not yet heard so.
SAVES_OVERLAP = """async () => {
    const [{ context }, { contents }] = [jupyterapp.shell.currentWidget, jupyterapp.serviceManager];
    const [save, pause] = [contents.save, () => new Promise((resolve) => setTimeout(resolve, 600))];
    await pause();
    contents.save = async (...given) => {
        delete contents.save;
        const saved = await save.apply(contents, given);
        context.save();
        await pause();
        return saved;
    };
    await context.save();
}"""


def export(python, folder, game, *more):
    game.save(file := folder.parents[1] / "My Board.toml")
    command = [python, "-m", "dragonwidgets", "export", folder, "--game", file, *more]
    apart = os.environ | {"PYTHONPATH": ""}
    done = subprocess.run(command, cwd=file.parent, env=apart, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.fixture(scope="module")
def exported(chromium, installed, tmp_path_factory):
    root = tmp_path_factory.mktemp("host")
    (root / "school").mkdir()
    export(installed, root / "school" / "games", TWINS, "--lessons", "--no-solutions")
    return root


@pytest.fixture
def host(exported, tmp_path):
    with StaticHost(shutil.copytree(exported, tmp_path / "host")) as host:
        host.site = f"{host.url}/school/games/"
        yield host


def stored(page):
    """This page's match, as the browser keeps it."""
    key = KEY + page.evaluate("new URLSearchParams(location.search).get('match')")
    return dw.Match.from_json(json.loads(page.evaluate("k => localStorage[k]", key))["record"])


def click(board):
    """Rolls or moves."""
    before = board.status.inner_text()
    board.settled().root.locator(":is(.dw-roll, .dw-move):enabled").first.click()
    expect(board.status).not_to_have_text(before)


def act(board):
    before = len(stored(board.page).history)
    click(board)
    until(lambda: len(stored(board.page).history) > before)


def test_each_board_plays_and_a_match_outlasts_a_reload_and_the_network(visit, host):
    page = visit(host.site)
    expect(page.locator(".boards h2")).to_have_count(10)
    expect(page.locator("main")).not_to_contain_text("class")
    expect(page.locator("#offline")).to_be_visible()
    page.get_by_role("link", name="2 people: 雨 <b>& on this device").click()
    board = BoardView(page).settled()
    expect(board.root).to_contain_text("雨 <b>&")
    act(board)
    assert page.context.cookies() == []

    host.stop()
    visit.expected.append("ERR_CONNECTION_REFUSED")
    for game in ("dragon-wheel", "royal-race&seats=human,human", "ludo-dash"):
        page.goto(f"{host.site}?game={game}&seed=6&speed=20")
        act(board.settled())
    assert board.shows("#4ee48c", board.locate("token-1-0", (0, 0.3, 0)))
    record = stored(page).to_json()
    page.reload()
    assert stored(board.settled().page).to_json() == record
    act(board)

    page.get_by_role("link", name="All games").click()
    expect(page.locator(".unfinished li")).to_have_count(4)
    page.on("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Delete this match").first.click()
    expect(page.locator(".unfinished b").first).to_have_text("Royal Race")


def test_a_board_is_made_on_a_phone_played_elsewhere_and_another_is_made_offline(visit, host):
    page = visit(host.site, (375, 553), touch=True, script=f"{HOLD_PYTHON}; window.print = () => 0")
    expect(page.locator("#offline")).to_be_visible()
    name = page.get_by_label("Name", exact=True)

    def press(words):
        page.get_by_role("button", name=words, exact=True).tap()

    page.get_by_role("link", name="Make a board").tap()
    name.fill("雨 <i>")
    page.locator("[data-square='4']").tap()
    press("Roll again")
    press("Done")
    with page.expect_download() as download:
        press("Download")
        page.get_by_label("Squares", exact=True).fill("40")
        page.evaluate("letPythonWork()")
    game = dw.Game.load(download.value.path())
    assert (game.title, game.rules.last, game.rules.again[0]) == ("雨 <i>", 39, {3})
    link = page.get_by_label("Invitation link").input_value()
    assert link == f"{host.site}?game=own&made={pack_game(find_game(game))}"
    other = BoardView(visit(link)).settled()
    act(other)
    assert stored(other.page).game == game
    other.page.close()

    host.stop()
    visit.expected.append("ERR_CONNECTION_REFUSED")
    page.goto(f"{host.site}make.html")
    saved = "Échelles et serpents;\r\nFrom;To\r\n2;9\r\n".encode("cp1252")
    board_file = {"name": "b.csv", "mimeType": "text/csv", "buffer": saved}
    page.get_by_label("Or open a board file").set_input_files(board_file)
    expect(page.get_by_label("Ladders and snakes")).to_have_value("2-9")
    name.fill("Second")
    press("Sheet to print")
    expect(page.locator("main > svg")).to_contain_text("Second")
    page.goto(host.site)
    expect(page.locator(".made b")).to_have_text(["Second", "雨 <i>"])
    page.add_init_script(TYPE_BEFORE_ANY_SCRIPT)
    page.get_by_role("link", name="Edit").nth(1).tap()
    page.get_by_label("Shape").select_option("spiral")
    expect(page.get_by_label("Squares", exact=True)).to_have_value("40")
    expect(page.locator(".picture svg > title")).to_have_text("Typed at once")
    expect(page.get_by_label("Shape")).to_have_value("spiral")
    page.goto(host.site)
    page.on("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Delete this board").last.tap()
    expect(page.locator(".made b")).to_have_text(["Typed at once"])


def test_a_board_is_made_and_printed_in_arabic_with_no_other_language_fetched(visit, host):
    page, asked = visit("about:blank", (375, 553), locale="ar-EG", script="print = () => 0"), []
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto(f"{host.site}make.html")
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    page.locator("[name=title]").fill("سباق")
    page.locator("[name=jumps]").fill("٣-١٦، ٢٠-٦")
    page.locator("[value=print]").click()
    game = dw.Game.track(36, title="سباق", jumps={3: 16, 20: 6}, labelled_jumps="drawn")
    words = "".join(ElementTree.fromstring(game.svg(language="ar")).itertext())
    assert page.locator("main > svg").text_content() == words
    page.evaluate("navigator.serviceWorker.ready")
    assert {url.rpartition("/")[2] for url in asked if "/words/" in url} == {"ar.bin"}

    host.stop()
    visit.expected.append("ERR_CONNECTION_REFUSED")
    page.goto(f"{host.site}?game=goose&lang=fr")  # which was never fetched
    board = BoardView(page).settled()
    expect(board.root).to_have_attribute("lang", "ar")
    host.start()
    page.wait_for_url("**match=*")
    page.reload()
    expect(board.settled().root).to_have_attribute("lang", "fr")
    assert page.context.cookies() == []


def test_a_table_of_ones_own_and_a_record_open_and_a_link_asks_before_it_resumes(visit, host):
    page = visit(f"{host.site}?setup=ludo-dash&speed=20")
    page.get_by_label("Name for Red").fill("Ana")
    page.get_by_label("Tokens each").select_option("1")
    page.get_by_label("Leave the yard on").select_option(index=1)
    page.get_by_role("button", name="Make a link").click()
    expect(page.get_by_label("Invitation link")).to_have_value(re.compile(f"^{host.site}.*=Ana"))
    page.get_by_role("button", name="Play here").click()
    page.wait_for_url("**/play.html?game=ludo-dash*names=Ana*", wait_until="commit")

    page.goto(host.site)
    match = dw.Match("ludo-dash", names=["Bo", "Cy"], seats=["human"] * 2, dice=[1, 2, 3])
    match.roll()
    for text in ("{}", match.to_json()):
        file = {"name": "r.json", "mimeType": "application/json", "buffer": text.encode()}
        page.get_by_label("Open a record").set_input_files(file)
        if text == "{}":
            expect(page.get_by_role("alert")).to_contain_text("record")
    page.wait_for_url("**match=*", wait_until="commit")
    address = page.url
    page.goto(f"{host.site}?game=ludo-dash")
    expect(page.locator("#dw-resume")).to_contain_text("Bo, Cy")
    page.get_by_role("button", name="Resume it").click()
    BoardView(page).settled()
    assert (page.url, stored(page).names, len(page.workers)) == (address, match.names, 1)


def test_a_site_plays_without_webgl_and_is_kept_for_offline_use(visit, host):
    page = visit(f"{host.site}?game=ur&seats=human,human&seed=6&speed=20", script=NO_WEBGL)
    page.locator(".dw-roll").click()
    page.locator(".dw-choice").click()
    until(lambda: len(stored(page).history) == 2)
    until(lambda: page.evaluate("navigator.serviceWorker.getRegistration().then(Boolean)"))


def test_a_seeded_match_and_its_review_are_those_of_cpython(visit, host):
    link = "game=ur&tokens=2&seats=hard,easy&seed=5&speed=20&coach=1&odds=1&toolbar=1"
    board = BoardView(visit(f"{host.site}?{link}", (700, 600), script=HOLD_PYTHON)).settled()
    # No expert ships for two tokens. While it studies, the board answers.
    expect(board.root).to_contain_text("studying this game")
    board.press("Rules")
    expect(board.root.get_by_role("dialog", name="How to play")).to_be_visible()
    board.page.keyboard.press("Escape")
    board.page.evaluate("letPythonWork()")
    match = dw.Match("ur", tokens=2, seats=["hard", "easy"], seed=5)
    match.play()
    board.press("Review")
    assert stored(board.page).to_json() == match.to_json()
    worst = dw.review(match).mistakes[0]
    reached = dw.review(match).chances[worst.number, worst.seat]
    lost = round(100 * (reached + worst.loss)) - round(100 * reached)
    listed = board.root.locator(".dw-mistake").filter(
        has_text=re.compile(f"Turn {worst.number}[:,]")
    )
    expect(listed).to_contain_text(f"Lost {lost} points")
    names = board.page.evaluate("caches.keys()")
    assert any(name.endswith("experts") for name in names)


def test_a_files_expert_comes_prepared_and_a_new_export_replaces_the_old(
    visit, host, installed, tmp_path
):
    page = visit(f"{host.site}?game=my-board&seats=expert,expert&seed=2&speed=20")
    match = dw.Match(TWINS, seats=["expert"] * 2, seed=2)
    match.play()
    expect(BoardView(page).root.locator(".dw-result")).to_be_visible()
    assert stored(page).to_json() == match.to_json()
    assert len(page.workers) == 1
    page.evaluate("navigator.serviceWorker.ready")
    (old,), finished = page.evaluate("caches.keys()"), page.url

    export(installed, tmp_path / "host/school/games", TWINS.replace(title="Second"))
    page.goto(host.site)
    expect(page.locator(".boards h2").first).to_have_text("Second")
    until(lambda: page.evaluate("navigator.serviceWorker.ready.then(r => !!r.waiting)"))
    host.stop()
    visit.expected.append("ERR_CONNECTION_REFUSED")
    # Play has gone on since the first export, so the match has a link of its own by now.
    left = json.loads(SAMPLE.read_text()) | {"link": "game=own&made=1x", "began": "game=my-board"}
    shelve(page, {"left": left})
    page.goto(f"{host.site}?game=my-board")
    page.get_by_role("button", name="New match").click()
    expect(BoardView(page).settled().root).to_contain_text("Second")
    # A match outlasts its game's name, and takes a board's options from its address.
    page.goto(f"{finished.replace('my-board', 'taken-off')}&toolbar=true")
    expect(BoardView(page).button("Download")).to_be_visible()
    assert stored(page).to_json() == match.to_json()

    def old_is_gone():
        page.goto("about:blank")
        page.wait_for_timeout(300)
        page.goto(host.site)
        return old not in page.evaluate("caches.keys()")

    until(old_is_gone)


def test_two_tabs_keep_both_their_matches_and_a_full_store_only_warns(visit, host):
    page = visit(host.site)
    page.evaluate("([k, v]) => localStorage.setItem(k, v)", [f"{KEY}old", SAMPLE.read_text()])
    page.reload()
    page.locator(".unfinished a").click()
    first = BoardView(page).settled()
    assert len(stored(page).history) == 4
    second = BoardView(page.context.new_page())
    second.page.goto(page.url)
    for _ in range(2):
        act(second.settled())
    click(first)
    until(lambda: page.url != second.page.url)
    assert [len(stored(board.page).history) for board in (first, second)] == [5, 6]
    second.page.close()

    page.evaluate(FILL)
    for _ in range(3):
        click(first)
    expect(first.root.locator(".dw-unsaved")).to_contain_text("storage is full")
    page.evaluate("localStorage.removeItem(0)")
    expect(first.root.locator(".dw-unsaved")).to_be_hidden()
    assert len(stored(page).history) == 8
    first.press("Snakes & Ladders")
    page.wait_for_url("**mode=snakes*")


def shelve(page, entries):
    """Puts these into the browser's storage, each as it is if it is text."""
    texts = {KEY + k: v if isinstance(v, str) else json.dumps(v) for k, v in entries.items()}
    page.evaluate("texts => Object.assign(localStorage, texts) && null", texts)


def shelved(page):
    return {key.removeprefix(KEY) for key in page.evaluate("Object.keys(localStorage)")}


def test_an_entry_of_each_version_is_listed_alike(visit, host):
    samples = sorted(SAMPLE.parent.glob("site-match-v*.json"))
    page = visit(host.site)
    shelve(page, {sample.stem: sample.read_text() for sample in samples})
    score = [KEY.replace("match ", "score"), SAMPLE.with_name("site-score-v1.json").read_text()]
    page.evaluate("([k, v]) => localStorage.setItem(k, v)", score)
    page.reload()
    expect(page.locator(".scores li")).to_have_text(["Easy 3 won, 1 lost", "Hard 0 won, 2 lost"])
    words = json.loads(SAMPLE.read_text())["summary"]
    expect(page.locator(".unfinished small bdi")).to_have_text([words] * 2)


def spare_entries(name, match, first_date, number=10):
    entry = json.loads(SAMPLE.read_text()) | {"summary": None, "record": match.to_json()}
    return {f"{name}{n}": entry | {"touched": first_date + n} for n in range(number)}


def test_a_damaged_entry_is_listed_and_costs_the_others_nothing(visit, host):
    sound = json.loads(SAMPLE.read_text())
    entries = {"sound": sound, "cut": SAMPLE.read_text()[:200], "null": "null", "empty": ""}
    for field in sound:
        entries[f"no-{field}"] = {name: v for name, v in sound.items() if name != field}
        for n, value in enumerate([7, 1e300, "x=y", {"toString": 1}]):
            entries[f"{field}-{n}"] = sound | {field: value}
    page = visit(host.site)
    shelve(page, entries)
    page.reload()
    listed = page.locator(".unfinished li")
    expect(listed).to_have_count(len(entries))
    expect(listed.filter(has_text="It cannot be read.")).to_have_count(12)
    expect(listed.filter(has_text=re.compile("Invalid|undefined|object"))).to_have_count(0)
    page.locator(".unfinished a[href$='=no-link']").click()
    act(BoardView(page).settled())
    assert len(stored(page).history) == 5
    page.goto(f"{host.site}play.html?match=cut")
    expect(page.get_by_role("alert")).to_contain_text("This match is damaged")
    assert shelved(page) == set(entries)


def test_neither_unplayed_visits_nor_a_wrong_clock_push_a_finished_match_out(visit, host):
    over = dw.Match("goose", seats=["hunter"] * 2, seed=1)
    over.play()
    ahead = 4_000_000_000_000  # so the browser's clock is behind
    finished = spare_entries("over", over, ahead)
    unplayed = spare_entries("idle", dw.Match("goose"), ahead + 100, 12)
    page = visit(host.site)
    shelve(page, finished | unplayed)
    page.goto(f"{host.site}?game=dragon-wheel&speed=20")
    page.wait_for_url("**match=*")
    own = page.url.rpartition("=")[2]
    assert shelved(page) == {own, *finished, *list(unplayed)[2:]}
    assert json.loads(page.evaluate("k => localStorage[k]", KEY + own))["touched"] > ahead + 111

    page.evaluate("keys => keys.map(k => localStorage.removeItem(k))", [KEY + k for k in unplayed])
    page.evaluate("k => localStorage.removeItem(k)", KEY + own)
    page.evaluate(FILL)
    page.goto(f"{host.site}?game=dragon-wheel&speed=20")
    board = BoardView(page).settled()
    expect(board.root.locator(".dw-unsaved")).to_contain_text("storage is full")
    assert shelved(page) >= set(finished)
    click(board)  # a match that is played takes the room of the oldest
    expect(board.root.locator(".dw-unsaved")).to_be_hidden()
    assert shelved(page) & {"over0", "over9"} == {"over9"}


def test_with_no_storage_play_goes_on_and_what_cannot_be_is_said(visit, host):
    page = visit(f"{host.site}?game=ludo-dash&match=of-somebody-else", script=REFUSE)
    board = BoardView(page).settled()
    expect(board.root.locator(".dw-unsaved")).to_contain_text("refuses to keep it")
    click(board)
    page.goto(f"{host.site}?game=ludo&room=true")
    expect(page.get_by_role("alert")).to_contain_text("A room needs a server")


def test_a_download_that_breaks_off_says_so(visit, host, tmp_path):
    file = next(tmp_path.rglob("interpreter.bin"))
    file.write_bytes(file.read_bytes()[:1_000_000])
    visit.expected.append("truncated|Failed to fetch")
    page = visit(f"{host.site}?game=ludo")
    expect(page.get_by_role("alert")).to_contain_text("could not be loaded")


def test_extras_and_results_are_kept_and_a_deleted_result_still_counts(visit, host):
    game = pack_game(find_game(dw.Game.track(2, title="Short", finish="clamp", faces=[2, 3])))
    page = visit(f"{host.site}?game=own&made={game}&seats=human,easy&speed=20")
    board = BoardView(page).settled()
    link = page.get_by_label("The link to this board")
    expect(link).to_have_value(f"{host.site}?game=own&made={game}")
    board.press("Toolbar")
    page.wait_for_url("**toolbar=true*")
    board.press("Roll")
    board.press("Play again")
    expect(board.button("Review")).to_have_count(0)
    page.get_by_role("link", name="All games").click()
    page.get_by_role("link", name="Short You beat the computer.").click()
    expect(page.locator(".dw-faces")).to_contain_text("Was the die fair?")
    expect(page).to_have_title("Short")
    expect(page.locator(".dw-toolbar")).to_be_attached()
    page.goto(host.site)
    page.on("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Delete this match").click()
    expect(page.locator(".finished li")).to_have_text(["Other 1 won, 0 lost"])


def mock_matplotlib(lessons):
    """Gives a wheel for a mock of the CDN, and makes it the matplotlib of that site's lock file."""
    about = {"METADATA": b"Name: matplotlib\nVersion: 1", "WHEEL": b""}
    files = {f"matplotlib-1.dist-info/{name}": text for name, text in about.items()}
    wheel = zipped(files | {"matplotlib/__init__.py": b"__version__ = 'the mock'"})
    lock = json.loads((file := next(lessons.rglob("pyodide-lock.json"))).read_text())
    lock["packages"]["matplotlib"] |= {"depends": [], "sha256": hashlib.sha256(wheel).hexdigest()}
    file.write_text(json.dumps(lock))
    return wheel


@pytest.mark.timeout(900)
def test_a_student_takes_lesson_4_and_hands_it_in(visit, exported, installed, tmp_path):
    root, asked = shutil.copytree(exported, tmp_path / "host"), []
    lessons, lesson = root / "school/games/lessons", "4-write-a-bot.ipynb"
    wheel = mock_matplotlib(lessons)

    class Noting(Files):
        def log_request(self, *_):
            asked.append(self.path)

    with StaticHost(root, Noting) as host:
        page = visit(site := f"{host.url}/school/games/", (1200, 900))
        page.context.route(CDN, lambda request: request.abort())
        visit.expected.append("cdn.jsdelivr.net/pyodide/v314.0.8/full/")
        expect(page.locator("#offline")).to_be_visible()
        assert not [path for path in asked if "lessons" in path]
        asked.clear()
        # JupyterLab's own, as a notebook closes and its kernel ends.
        visit.expected.append("^Disposed$|^Could not send widget sync message")

        page.get_by_role("link", name="The course").click()
        page.get_by_role("link", name="Ludo Dash 3D").click()
        notebook = LiteView(page, "ludo-dash.ipynb")
        notebook.run_all()
        click(notebook.board())
        # Its files need JupyterLite's service worker, though the games' had this page first.
        assert notebook.execute("len(dw.read_rolls('sample-rolls.csv'))") == ["393"]
        assert not [path for path in asked if path.endswith(("interpreter.bin", "numpy.bin"))]
        assert notebook.with_kernels() == ["ludo-dash.ipynb"]  # and not the index

        notebook.close()
        page.goto(f"{site}lessons/lab/index.html?path={lesson}")
        notebook = LiteView(page, lesson)
        assert not any("Solution" in cell["source"] for cell in notebook.cells())
        index = notebook.scroll_to("def my_bot")
        page.locator(".cm-line", has_text="return max(moves, key=merit)").click()
        page.keyboard.press("End")
        page.keyboard.insert_text(" if state.die < 6 else moves[-1]\nbot = my_bot")
        source = notebook.cells()[index]["source"]
        exec(source, mine := {})
        lines = notebook.run_all()
        compared = repr(dw.compare(mine["bot"], "furthest", games=300, seed=1))
        assert {NO_PLOT, *compared.splitlines()} <= set(lines)
        assert lines[-1].startswith("Not yet.")
        notebook.scroll_to("dw.RoyalRace")
        notebook.board()
        allowed = {"Access-Control-Allow-Origin": "*"}
        page.context.route(CDN, lambda request: request.fulfill(body=wheel, headers=allowed))
        assert notebook.execute("import matplotlib\nmatplotlib.__version__") == ["'the mock'"]

        # Nobody presses Save, and the site's own copy changes, as in a new export.
        notebook.saved()
        original = lessons / "files" / lesson
        original.write_text(original.read_text().replace("Write a bot", "A new edition"))
        page.reload()
        notebook = LiteView(page, lesson)
        assert notebook.cells()[index]["source"] == source
        page.evaluate(SAVES_OVERLAP)
        expect(page.locator(".jp-Dialog")).to_have_count(0)
        with page.expect_download() as download:
            notebook.command("docmanager:download")
        download.value.save_as(tmp_path / "class" / lesson)

        notebook.close()
        page.locator(".jp-DirListing-item", has_text="4-write").click(button="right")
        page.get_by_role("menuitem", name=re.compile("Delete|Trash")).click()
        page.locator(".jp-Dialog .jp-mod-accept").click()
        page.locator(".jp-DirListing-item", has_text="4-write").dblclick()
        notebook = LiteView(page, lesson)
        assert "A new edition" in notebook.cells()[0]["source"]
        notebook.ready()  # and so needs nothing more of the host
        notebook.close()

    # JupyterLite has left the games their service worker.
    visit.expected.append("ERR_CONNECTION_REFUSED")
    page.goto(site)
    expect(page.locator("#offline")).to_be_visible()

    command = [installed, "-m", "dragonwidgets", "mark", "class", "--games=40", "--csv=marks.csv"]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": ""}, check=True)
    (row,) = csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())
    score = dw.mark({"mine": mine["bot"]}, games=40).score["mine"]
    assert (row["status"], float(row["score"])) == ("ok", pytest.approx(score, abs=1e-3))
