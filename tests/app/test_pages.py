import json
import re

import pytest
from tornado.httpclient import HTTPClientError

import dragonwidgets as dw
from dragonwidgets.hosts.virtual import uploads
from tests.app.test_maker import upload
from tests.light import Visitor
from tests.school import words


async def test_a_preview_costs_nothing_and_has_a_title_a_description_and_a_picture(served):
    await served.start(most=2)
    host = await served.visit("game=royal-race&room=1")
    for address in (f"?match={host.match}", "?game=ludo-dash&room=1", "?game=ludo-dash") * 2:
        assert (await served.get(address, method="HEAD")).code == 200
        page = (await served.get(address)).body.decode()
        tags = dict(re.findall(r'property="og:(\w+)" content="([^"]+)"', page))
        picture = await served.get(tags["image"].removeprefix(served.url))
        assert picture.headers["Content-Type"].startswith("image/")
        assert tags["description"]
        assert tags["title"] == (
            "Join a game of Royal Race" if "match" in address else "Ludo Dash 3D"
        )
    await served.settle()
    assert "watching" not in host.text("dw-company")
    assert len(await served.site.store._read("SELECT * FROM matches")) == 1
    assert not (await served.join(host)).ended


async def test_a_full_server_says_so_but_lets_a_reload_in(served):
    await served.start(most=1)
    first = await served.visit("game=ludo-dash")
    assert (await served.get("?game=ludo-dash")).code == 503
    assert (await served.visit("game=ludo-dash")).ended[0] == 4503
    again = await served.visit(f"match={first.match}", again=first)
    assert (again.ended, first.ended[1]) == (None, "This match is now open in another tab.")


async def test_the_same_link_offers_to_resume_and_the_board_leads_to_the_gallery(served):
    first = await served.visit("game=dragon-wheel")
    assert not (await served.visit("game=dragon-wheel", again=first)).find("dw-resume")
    await served.click(first, "dw-roll")
    assert not (await served.visit("game=dragon-wheel")).find("dw-resume")
    again = await served.visit("game=dragon-wheel", again=first)
    assert first.match in again.widget("dw-resume")["value"]
    await served.click(again, "dw-roll")
    assert not again.shows("dw-banner")
    assert 'href="/"' in again.widget("dw-gallery")["value"]
    gallery = (await served.get("", by=first)).body.decode()
    assert gallery.index(first.match) < gallery.index('class="boards"')


async def test_another_servers_cookie_does_not_unseat_the_host(served):
    await served.start(base_url="/games/")
    host = await served.visit("game=ludo-dash&room=1")
    host.cookie += f"; dragonwidgets_visitor={'0' * 64}"
    assert "Red you" in (await served.visit(f"match={host.match}", again=host)).text("dw-company")


async def test_the_token_guards_everything_whatever_voila_json_says(served, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "voila.json").write_text(json.dumps({"Voila": {"token": "", "base_url": "/x/"}}))
    await served.start(token="s3")
    for address in ("", "?game=ludo-dash", "nowhere", "voila/files/voila.json"):
        page = await served.get(address)
        assert (page.code, b"needs its token" in page.body) == (403, True)
    with pytest.raises(HTTPClientError, match=r"302|403"):
        await Visitor(served.url).arrive("game=ludo-dash")
    visitor = await served.visit("game=ludo-dash&token=s3")
    assert (await served.get("voila/files/voila.json", by=visitor)).code == 404
    with pytest.raises(HTTPClientError, match="403"):
        await Visitor(served.url, visitor.cookie).arrive(
            "game=ludo-dash", Origin="http://a.invalid"
        )


@pytest.mark.parametrize(("said", "scheme"), [("https,http", "https"), ("http, https", "http")])
async def test_an_invitation_has_the_scheme_that_the_browser_used(served, said, scheme):
    headers = {"X-Forwarded-Proto": said, "Host": "games.example"}
    page = await served.get("?setup=ludo-dash&game=ludo-dash&link=true", headers=headers)
    assert f'value="{scheme}://games.example/?game=ludo-dash'.encode() in page.body
    assert b"only on this computer" not in page.body


async def test_a_link_from_a_loopback_server_comes_with_a_warning_a_code_and_a_button(served):
    page = (await served.get("?setup=ludo-dash&game=ludo-dash&link=true")).body.decode()
    for part in ("only on this computer", "as a QR code", "Copy link"):
        assert part in page


async def test_the_token_is_never_logged(served, caplog):
    caplog.set_level("INFO", "tornado")  # importing Dask silences it
    await served.start(token="sesame")
    served.app._render = lambda: 1 / 0
    for address in ("nowhere", "join?code=AAAAA", "assets/nothing.js", "class/x/y", "?game=ur"):
        page = await served.get(f"{address}{'&' if '?' in address else '?'}token=sesame")
        assert page.code >= 400
    assert ("nowhere" in caplog.text, "sesame" in caplog.text) == (True, False)


@pytest.mark.parametrize("scheme", ["http", "https"])
async def test_every_cookie_is_same_site_and_behind_https_secure(served, scheme):
    await served.start(token="s3")
    page = await served.get("?token=s3", headers={"X-Forwarded-Proto": scheme})
    cookies = page.headers.get_list("Set-Cookie")
    assert len(cookies) == 2
    for cookie in cookies:
        assert ("SameSite=Lax" in cookie, "Secure" in cookie) == (True, scheme == "https")


async def open_record(served, visitor, text, **fields):
    form = (await served.get("", by=visitor)).body.decode()
    fields.setdefault("seal", re.search(r'name="seal" value="(\w+)"', form)[1])
    return await upload(served, "a.json", text.encode(), "open", visitor, **fields)


async def test_the_gallery_opens_a_record_on_its_own_board(served):
    visitor, match = Visitor(served.url), dw.Match("ur", names=["Ana", "Bo"], seed=1)
    match.roll()
    assert "needs cookies" in words(await open_record(served, visitor, match.to_json(), seal="x"))
    assert "not a record" in words(await open_record(served, visitor, "{}"))
    page = await open_record(served, visitor, match.to_json())
    query = page.effective_url.split("?")[1]
    assert query.startswith("game=ur&match=")
    await served.start()
    assert "Ana, Bo" in words(await served.get("", by=visitor))
    assert served.table(await served.visit(query)).match.history[0] == match.history[0]


async def test_uploads_have_limits_of_length_and_of_what_one_browser_stores(served, monkeypatch):
    visitor = Visitor(served.url)
    long = dw.Match("ludo-dash", dice=[1] * (uploads.MAX_UPLOADED_ROLLS + 1)).to_json()
    assert "10,000 rolls" in words(await open_record(served, visitor, long))
    board = await served.visit("game=ludo-dash&toolbar=1", again=visitor)
    board.send("upload", [b" " * 1_900_000])
    await board.until(lambda: "1,000,000 bytes" in board.text("dw-warning"))
    record = dw.Match("ludo-dash", dice=[1] * 3_000).to_json()
    monkeypatch.setattr(uploads, "MAX_STORED_BYTES", 2.5 * len(record))
    refused = []
    for _ in range(3):
        refused.append("yours is full" in words(await open_record(served, visitor, record)))
        await served.settle()
    assert refused == [False, False, True]
