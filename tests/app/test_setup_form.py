"""The set-up form, filled in from a link and sent back untouched, asks for the same table."""

from urllib.parse import parse_qs

import pytest
from bs4 import BeautifulSoup

from dragonwidgets.pages.links import read_link, write_link


def sent_by(form):
    """What a browser sends for a form."""
    query = {}
    for field in form.select("input:not([type=checkbox]), input[checked], select"):
        if field.name == "select":
            value = (field.select_one("[selected]") or field.option)["value"]
        else:
            value = field["value"]
        query.setdefault(field["name"], []).append(value)
    return query


@pytest.mark.parametrize(
    ("board", "options"),
    [
        ("ludo-dash", "captures=0&six_again=Off&odds=no&coach=FALSE&toolbar=1&opposite=0"),
        ("ludo-dash", "captures=&three_sixes=&safe_cells=+yes"),
        ("ludo-dash", "six_again=always&tokens=8&enter_on=2,6"),
        ("ludo-dash", "seats=human,hard,easy&names=Ana,Bo,Cy&tokens=02"),
        ("maedn", "six_again=1"),
        ("dragon-wheel", "mode=snakes&jumps=1"),
        ("dragon-wheel", "mode=snakes&jumps=3-25,17-5"),
    ],
)
async def test_the_form_shows_what_its_link_says(served, board, options):
    page = await served.get(f"?setup={board}&{options}")
    sent = sent_by(BeautifulSoup(page.body, "html.parser").select_one("form.sheet"))
    meant = parse_qs(f"game={board}&{options}", keep_blank_values=True)
    assert write_link(read_link(sent)) == write_link(read_link(meant))
