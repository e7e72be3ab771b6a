import html
import re
import zlib
from base64 import urlsafe_b64encode
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest

import dragonwidgets as dw
from dragonwidgets.pages.links import pack_game, read_link, unpack_game
from tests.rulebook.test_game import DATA, POND


def made_on(page):
    return re.search(r'name="made" value="([^"]+)"', page.body.decode())[1]


def said_on(page, pattern):
    return html.unescape(re.search(pattern, page.body.decode())[1])


async def upload(served, name, data, address="make", by=None, **fields):
    head = f'--x\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
    headers = {"Content-Type": "multipart/form-data; boundary=x"}
    part = '--x\r\nContent-Disposition: form-data; name="{}"\r\n\r\n{}\r\n'
    head = "".join(part.format(*field) for field in fields.items()) + head
    body = head.encode() + data + b"\r\n--x--\r\n"
    return await served.get(address, by, method="POST", body=body, headers=headers)


async def test_a_board_is_edited_measured_downloaded_and_played_in_a_room(served, tmp_path):
    page = await served.get("make?squares=25&faces=4&jumps=3-14,+22-9&title=%3Cb%3EHop")
    game = dw.Game.track(25, faces=4, jumps={3: 14, 22: 9}, title="<b>Hop", labelled_jumps="drawn")
    assert said_on(page, r"about (\d+) rolls") == f"{dw.balance(game).length.value:.0f}"
    assert b"<b>Hop" not in page.body
    made = made_on(page)
    (tmp_path / "hop.toml").write_bytes((await served.get(f"make?made={made}&download=toml")).body)
    assert dw.Game.load(tmp_path / "hop.toml") == game
    assert (await served.get(f"make?made={made}&download=svg")).body.decode() == game.svg()
    assert b"<b>Hop" not in (await served.get(f"?game=own&made={made}")).body
    host = await served.visit(f"game=own&made={made}&room=true&speed=100")
    await served.join(host, 1)
    await served.click(host, "dw-roll")
    await served.start()
    guest = await served.join(host)
    assert (served.table(guest).match.game, guest.text("dw-title")) == (game, "<b>Hop")
    assert len(served.table(guest).match.history) == 2


async def test_a_new_board_keeps_a_ladder_under_a_label_and_an_old_one_its_sign(served):
    old = pack_game(dw.Game.track(36, jumps={3: 16}).rules.spec)
    for query, signed in [
        ("", False),
        ("&labelled_jumps=signs", True),
        (f"&made={old}", True),
        (f"&made={old}&labelled_jumps=drawn", False),
    ]:
        page = await served.get(f"make?labels=3:Fly{query}")
        assert ("→ 16" in said_on(page, r'(?s)class="picture">(.*?)</svg>')) == signed


async def test_a_mistake_keeps_what_was_typed_and_the_last_sound_board(served):
    sound = made_on(await served.get("make"))
    page = await served.get(f"make?made={sound}&jumps=3-9,9-3")
    assert "make a cycle" in said_on(page, r'id="mistake"[^>]*>([^<]*)')
    assert (made_on(page), b'value="3-9,9-3"' in page.body) == (sound, True)


async def test_every_button_gives_what_is_on_the_form(served):
    form = {"made": made_on(await served.get("make")), "title": "雨の日", "squares": "24"}
    form |= {
        "jumps": "３ー１６、20 to 0",
        "miss": "9",
        "again": "7 12",
        "labels": "9\N{FULLWIDTH COLON} 🌧 雨\r\n\r\n",
    }
    form |= {"players": "3", "name1": "Bo", "layout": "spiral"}

    async def press(**button):
        return await served.get(f"make?{urlencode(form | button)}", follow_redirects=False)

    for use in ("play", "computer", "friends", "class"):
        query = parse_qs(urlsplit((await press(use=use)).headers["Location"]).query)
        match = read_link(query).match
        assert (match.names, match.game.title) == (("Red", "Bo", "Green"), "雨の日")
    game = dw.Game.track(24, jumps={3: 16, 20: 0}, miss={9: 1}, again=[7, 12], layout="spiral")
    assert (match.rules.jumps, match.rules.miss[0]) == (game.rules.jumps, {8: 1})
    assert (match.rules.again[0], match.game.paths[0]) == ({6, 11}, game.paths[0])
    assert 'labels = { 9 = "🌧 雨" }' in (await press(download="toml")).body.decode()
    assert match.game.svg() in (await press(use="print")).body.decode()
    form["miss"] = "nine"
    assert "'nine' cannot be read" in said_on(await press(use="play"), r'id="mistake"[^>]*>([^<]*)')


async def test_a_shorter_track_drops_what_no_longer_fits_with_a_note_and_an_undo(served):
    page = await served.get("make?squares=30&title=Mine")
    assert "the jump 33-19." in said_on(page, r'class="note"[^>]*>([^<]*)')
    assert len(dict(unpack_game(made_on(page)).usual)["jumps"]) == 3
    undone = unpack_game(said_on(page, r'made=([^"]+)">Undo'))
    assert (undone.title, undone.last, len(dict(undone.usual)["jumps"])) == ("Mine", 35, 4)
    page = await served.get("make?squares=30&jumps=3-31")
    assert "0 to 30" in said_on(page, r'id="mistake"[^>]*>([^<]*)')


async def test_a_board_file_keeps_the_size_of_the_track_or_says_that_it_grew(served):
    page = await upload(served, "board.csv", b"3,25\n17,5", "make?squares=30")
    assert (unpack_game(made_on(page)).last, b'class="note"' in page.body) == (29, False)
    page = await upload(served, "board.csv", b"3,25\n97,5", "make?squares=30")
    assert "more than 30 squares, so there are 100" in said_on(page, r'class="note"[^>]*>([^<]*)')
    assert unpack_game(said_on(page, r'made=([^"]+)">Undo')).last == 29


async def test_a_board_file_or_a_game_file_is_opened(served):
    page = await upload(served, "board.csv", b"From;To\r\n3;25\r\n97;63\r\n")
    assert dict(unpack_game(made_on(page)).usual)["jumps"] == ((3, 25), (97, 63))
    page = await upload(served, "pond.toml", (DATA / "game-v1.toml").read_bytes())
    assert unpack_game(made_on(page)).paths == POND.paths
    page = await upload(served, "bad.toml", b"squares = 30\ntokns = 2")
    assert "'tokns'" in said_on(page, r'id="mistake"[^>]*>([^<]*)')


@pytest.mark.parametrize("part", ["a", ' "b\\"" ', "'c'"])
async def test_a_key_with_thousands_of_dots_is_refused_before_it_is_parsed(served, part):
    page = await upload(
        served, "dots.toml", f"squares = 9\n{'.'.join([part] * 2_000)} = 1".encode()
    )
    assert "line 2 has too many dots" in said_on(page, r'id="mistake"[^>]*>([^<]*)')


def test_a_link_of_version_1_keeps_its_game():
    made = (DATA / "made-v1.txt").read_text().strip()
    assert read_link(parse_qs(f"game=own&made={made}")).match.game == POND


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b'{"squares": 30, "jumps": "/etc/hostname"}', "must list its squares"),
        (b'{"squares": 30, "seats": ["os.system", "human"]}', "Unknown seat"),
        (b'{"squares": 30, "look": [], "colours": 3}', "must be a list"),
        (b"[1]", "table of keys"),
        (b" " * 5_000_000 + b"{}", "damaged"),
    ],
    ids=range(5),
)
def test_a_link_names_no_file_and_no_code(data, message):
    with pytest.raises(dw.OptionError, match=message):
        unpack_game("1" + urlsafe_b64encode(zlib.compress(data)).decode())
    with pytest.raises(dw.OptionError, match="cut short"):
        unpack_game(pack_game(POND.rules.spec)[:-9])


async def test_a_mark_that_can_never_act_is_a_mistake_unless_a_shorter_track_left_it(served):
    page = await served.get("make?miss=3:1")
    assert "on square 3 can never act" in said_on(page, r'id="mistake"[^>]*>([^<]*)')
    made = made_on(await served.get("make?again=34"))
    page = await served.get(f"make?made={made}&squares=34")
    assert "the roll again on 34." in said_on(page, r'class="note"[^>]*>([^<]*)')
