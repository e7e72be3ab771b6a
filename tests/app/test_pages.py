import json
import re

import pytest
from tornado.httpclient import HTTPClientError

from tests.light import Visitor


async def test_a_preview_costs_nothing_and_has_a_title_a_description_and_a_picture(served):
    served.start(most=2)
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
    served.start(most=1)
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
    served.start(base_url="/games/")
    host = await served.visit("game=ludo-dash&room=1")
    host.cookie += f"; dragonwidgets_visitor={'0' * 64}"
    assert "Red you" in (await served.visit(f"match={host.match}", again=host)).text("dw-company")


async def test_the_token_guards_everything_whatever_voila_json_says(served, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "voila.json").write_text(json.dumps({"Voila": {"token": "", "base_url": "/x/"}}))
    served.start(token="s3")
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
