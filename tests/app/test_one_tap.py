"""What the page around a board offers, and what the gallery keeps of it."""

import html
import re
from urllib.parse import parse_qs

import pytest

import dragonwidgets as dw
from dragonwidgets.hosts.virtual.uploads import read_record
from dragonwidgets.pages.links import pack_game, read_link
from dragonwidgets.pages.listing import summary_words
from dragonwidgets.pages.offers import presets
from dragonwidgets.rulebook.presets import find_game
from dragonwidgets.table.keeping.kept import Summary


def made(**options):
    return f"game=own&made={pack_game(find_game(dw.Game.track(6, **options)))}&speed=1000"


async def gallery(served, visitor, section):
    page = (await served.get("", by=visitor)).body.decode()
    found = re.search(rf'<section class="yours {section}">(.*?)</section>', page, re.DOTALL)
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", found[1])).split()) if found else ""


@pytest.mark.parametrize("offer", presets(), ids=lambda offer: offer.name)
def test_every_card_offers_the_computer_and_people_at_a_table_that_ends(offer):
    def table(query):
        return read_link(parse_qs(query)).match

    alone = list(map(table, offer.against_the_computer.values()))
    together = list(map(table, offer.among_people.values()))
    assert {sum(seat.is_human for seat in match.seats) for match in alone} == {1}
    assert [len(match.seats) for match in together] == [*range(2, len(offer.spec.sides) + 1)]
    assert all(match.rules.stop_at_win for match in [*alone, *together])
    assert bool(table(offer.play).rules.jumps) == (offer.name in ("snakes-and-ladders", "goose"))


async def test_extras_are_switched_in_mid_game_by_the_host_for_all_and_are_kept(served):
    host = await served.visit("game=ur&room=true&speed=1000")
    guest = await served.join(host, 1, "Bo")
    await served.click(guest, "dw-switch-odds")
    for name in ("coach", "toolbar", "odds", "odds"):
        await served.click(host, f"dw-switch-{name}")
    assert (host.shows("dw-switch-odds"), guest.shows("dw-switch-odds")) == (True, False)
    query = f"match={host.match}"
    pages = [host, guest]
    await served.start()
    for page in [*pages, await served.visit(query, again=guest)]:
        assert [len(page.find(f"dw-{name}")) for name in ("coach", "toolbar", "odds")] == [1, 1, 0]


async def test_a_download_opens_with_the_extras_that_were_on(served):
    ana = await served.visit("game=ludo-dash&toolbar=true&odds=true")
    await served.click(ana, "dw-download")
    await ana.until(lambda: hasattr(ana, "download"))
    assert read_record(ana.download.encode()).settings.chosen() == {"toolbar": True, "odds": True}
    assert dw.Match.from_json(ana.download).state == served.table(ana).match.state


async def test_a_finished_game_has_a_review_and_stays_in_the_gallery_after_a_rematch(served):
    served.script(6, 1, 6)
    ana = await served.visit(made(title="<b>Six") + "&seats=human,easy")
    assert not ana.find("dw-coach")
    await served.click(ana, "dw-roll")
    await served.click(ana, "dw-open-review")
    await ana.until(lambda: ana.shows("dw-review"))
    assert "Was the die fair?" in ana.text("dw-faces")
    await served.click(ana, "dw-again")
    assert not ana.find("dw-coach")
    results = await gallery(served, ana, "finished")
    assert "<b>Six You beat the computer." in results
    assert results.endswith("Other 1 won, 0 lost")
    assert await gallery(served, ana, "unfinished") == ""
    assert await gallery(served, None, "finished") == ""


@pytest.mark.parametrize(
    ("seats", "level", "words"),
    [
        (["human", "expert"], "hard", "You beat the hard computer."),
        (["easy", "human"], "easy", "You lost to the easy computer."),
        (["easy", "human", "hard"], "other", "You lost to the computer."),
        (["human", "human", "easy"], None, "Red won."),
    ],
)
def test_a_result_counts_against_a_level_if_one_person_played_it(seats, level, words):
    rules = dw.Match("ludo", tokens=2, seats=seats).rules
    rows = [[rules.last] * 2, *[[-1, -1]] * (len(seats) - 1)]
    summary = Summary.of(dw.Match.from_state(rules.position(rows), seats=seats))
    assert (summary.level, summary_words(summary)) == (level, words)


async def test_matches_are_named_by_their_game(served):
    ana = await served.visit("game=snakes-and-ladders&speed=1000")
    await served.click(ana, "dw-roll")
    wheel = await served.visit("game=dragon-wheel", again=ana)
    snakes = await served.visit("game=dragon-wheel&mode=snakes", again=ana)
    assert not wheel.find("dw-banner")
    assert "match: Snakes & Ladders · Round 1" in snakes.text("dw-words")
    assert "matches Snakes & Ladders " in await gallery(served, ana, "unfinished")
    await served.click(wheel, "dw-mode", 1)
    assert 'data-title="Snakes &amp; Ladders' in wheel.widget("dw-gallery")["value"]


async def test_a_made_boards_page_has_its_link_and_a_way_to_the_maker(served):
    links = html.unescape((await served.visit(query := made())).widget("dw-gallery")["value"])
    own = query.removesuffix("&speed=1000")
    assert f'value="{served.url}?{own}"' in links
    assert f'href="/make?{own.removeprefix("game=own&")}"' in links


async def test_at_a_shared_table_a_task_waits_for_no_tap(served):
    served.script(2, 1, 1)
    host = await served.visit(made(labels={2: "Hop all the way round the table"}) + "&room=true")
    guest = await served.join(host, 1, "Bo")
    await served.click(host, "dw-roll")
    await guest.until(lambda: "Hop" in guest.text("dw-task-words") and not guest.shows("dw-task"))
    await served.click(guest, "dw-roll")
    assert (len(served.table(host).match.history), host.shows("dw-task")) == (4, True)
