"""Each reader of one server has their own language."""

import html
import re

import pytest

from dragonwidgets.hosts.server.classes.plan import read_number
from dragonwidgets.hosts.server.classes.roster import REMOVED
from dragonwidgets.words import _, day, local, speaking
from tests.app.classroom import group_of, play_out, school
from tests.app.test_rooms import WHEEL, banner
from tests.app.test_store import FULL
from tests.light import Visitor
from tests.school import submit, take_a_seat
from tests.words.made_up import english_in

pytestmark = pytest.mark.usefixtures("made_up")

NAMES = ["Ana", "Bo", "Cy"]
ROOM = ["dw-company", "dw-words", "dw-lobby-title", "dw-invitation", "dw-sitter", "dw-refusal"]
SCRIPTS = {"en": "[a-z]{3}", "eo": "[áéíóúšţ]", "he": "[\u05d0-\u05ea]"}


def said(code, text):
    with speaking(code):
        return local(text)


def readable(markup):
    """Gives a page's text, with that of its attributes, but for the languages' own names."""
    markup = re.sub(r"(?s)(<(script|style|option [^>]* lang=)[^>]*>).*?</", r"\1</", markup)
    named = "title|alt|aria-label|placeholder|data-(?:confirm|lost|words|try-again|all-games)"
    attributes = re.findall(rf' (?:{named})="([^"]*)"', markup)
    return html.unescape(" ".join([re.sub("<[^>]*>", " ", markup), *attributes]))


def shown(visitor, parts):
    """Gives the text of these widgets, and of all buttons and fields."""
    texts = [
        readable(visitor.widgets[key]["value"]) for part in parts for key in visitor.find(part)
    ]
    traits = "description", "tooltip"
    texts += [each.get(trait) or "" for each in visitor.widgets.values() for trait in traits]
    return re.sub(r"\b(Ana|Bo|Cy)\b|--host", "", " ".join(texts))


def scripts_in(text):
    # A word of the longer language has no plain letter.
    return {
        code for code, letters in SCRIPTS.items() if re.search(letters, text.replace("kaj", ""))
    }


def reading(served, code):
    return Visitor(served.url, f"dragonwidgets_language={code}", keep=True)


@pytest.mark.parametrize(
    ("query", "chosen", "accepted", "expected"),
    [
        ("", "", "", "en"),
        ("", "", "en;q=0.5, tlh, he-IL;q=0.9, eo;q=0.6", "he"),
        ("", "", "he;q=0, *;q=nan, ;;,eo ; Q=0.1", "eo"),
        ("", "eo", "he", "eo"),
        ("", "tlh", "he", "he"),
        ("lang=he", "eo", "eo", "he"),
        ("lang=%ff../", "", "", "en"),
    ],
)
async def test_a_link_goes_before_a_choice_and_that_before_the_browser(
    served, query, chosen, accepted, expected
):
    page = await reading(served, chosen).get(f"join?{query}", headers={"Accept-Language": accepted})
    assert f'<html lang="{expected}"' in page.body.decode()
    assert page.headers["Cache-Control"] == "no-store"


async def test_three_languages_at_one_table(served):
    host = await served.visit(f"{WHEEL}&lang=eo")
    hebrew = await served.visit(f"match={host.match}", **{"Accept-Language": "he"})
    english = await served.visit(f"match={host.match}")
    readers = {"eo": host, "he": hebrew, "en": english}
    hebrew.type("dw-your-name", "Ana")
    await served.click(hebrew, "dw-sit", 1)
    taken = _("Somebody here has that name. Choose another.")
    assert hebrew.text("dw-refusal") == said("he", taken)
    for seat, guest in enumerate([hebrew, english], 1):
        guest.type("dw-your-name", NAMES[seat])
        await served.click(guest, "dw-sit", seat)
    await served.click(host, "dw-rematch")
    news = _("{name} started a new match.", name="Ana")
    assert [banner(hebrew), banner(english)] == [said("he", news), news]
    served.sql(FULL)
    await served.click(host, "dw-roll")
    assert "eo" in scripts_in(host.text("dw-warning"))  # with the words of the test's own trigger
    for code, visitor in readers.items():
        assert scripts_in(shown(visitor, ROOM)) == {code}, shown(visitor, ROOM)
        assert "lang=" not in visitor.widget("dw-invitation")["value"]
        page = (await visitor.get(f"?match={host.match}&lang={code}")).body.decode()
        assert f'<html lang="{code}" dir="{"rtl" if code == "he" else "ltr"}">' in page
        assert said(code, _("Setting up the board…")) in page


async def test_a_class_is_in_each_readers_language_and_its_files_in_english(served):
    teacher, (ana,) = await school(served, "Ana", size=2, die="loaded", face="\u0666")
    assert "Scan to join" in await teacher.sees()
    group = group_of(served)
    assert group.plan.favourite == 6
    bo = reading(served, "eo")
    wide = "\u200f" + " ".join(chr(ord(letter) + 0xFEE0) for letter in teacher.code.lower())
    pages = [await bo.get("join"), await bo.get("join?code=A"), await bo.get("nowhere")]
    pages += [await submit(bo, "join", form_from=f"join?code={teacher.code}", code=wide, name="")]
    assert [page.code for page in pages] == [200, 404, 404, 400]
    served.visitors.append(await bo.arrive(await take_a_seat(bo, teacher.code, "Bo")))
    await play_out(served, [ana, bo])
    assert scripts_in(shown(bo, ["dw-place", "dw-paused", "dw-words"])) == {"eo"}
    assert scripts_in(shown(ana, ["dw-place", "dw-paused", "dw-words"])) == {"en"}

    teacher.cookie = f"dragonwidgets_language=eo; {teacher.cookie}"
    for action in ("show faces", "reveal", "pause"):
        await teacher.do(action)
    pages += [await teacher.get(teacher.address), await teacher.do("remove nobody")]
    pages += [await teacher.get("class"), await teacher.get("")]
    allowed = [*NAMES, teacher.code, "join", "host"]
    allowed += said("eo", day(group.names_go, with_year=True)).split()
    allowed += group.rules.spec.title.split()  # which the gallery lists as it was stored
    assert [english_in(readable(page.body.decode()), allowed) for page in pages] == [[]] * 8
    rolls = await teacher.sheet("rolls")
    assert {(row["colour"], row["player"]) for row in rolls} == {
        ("Red", "pupil"),
        ("Blue", "pupil"),
    }

    await teacher.do(f"remove {list(group.pupils())[1].key}")
    await bo.until(lambda: bo.ended)
    assert bo.ended == (4403, said("eo", REMOVED))


async def test_a_closed_door_is_in_the_readers_language(served):
    await served.start(token="secret", most=0)
    for query, status in [("", 403), ("?token=secret&game=ludo", 503)]:
        page = await reading(served, "eo").get(query)
        assert (page.code, english_in(readable(page.body.decode()))) == (status, [])


async def test_a_long_refusal_arrives_whole(served):
    expected = said("he", _("There is no such match here."))
    why = (await served.visit("match=none&lang=he")).ended[1]
    assert why.startswith(expected)
    assert why.endswith(".")
    assert len(why.encode()) > 123


def test_numbers_are_taken_as_people_type_them():
    typed = ["20", " \uff12\uff10", "\u200f\u0662\u0660", "२०", "²", "-2", "", "9" * 50]
    assert list(map(read_number, typed)) == [20] * 4 + [-1] * 4
