"""The page for a table of one's own."""

from dragonwidgets.boards.catalogue import BOARDS
from dragonwidgets.engine.errors import DragonError, unknown
from dragonwidgets.pages.answers import Page, Redirect, render
from dragonwidgets.pages.home import Home
from dragonwidgets.pages.invitation import invitation
from dragonwidgets.pages.links import Query, last, read_link, write_link
from dragonwidgets.pages.setup_form import explain, form_fields

_WITH_A_FORM = [name for name, card in BOARDS.items() if card.games]


def own_table(home: Home, query: Query) -> Page | Redirect:
    """Gives the form. Once that is sent, gives its board, its link, or the form with a mistake."""
    if (board := last(query, "setup")) not in _WITH_A_FORM:
        raise unknown("game", board, _WITH_A_FORM)
    values = form_fields(board, query)
    if "game" in query:
        try:
            link = read_link(query)
        except DragonError as error:
            return render(home, "setup.html", mistake=explain(error, query), **values)
        if "link" not in query:
            seed = f"&seed={given}" if (given := last(query, "seed")) else ""
            return Redirect(f"{home.board}?{write_link(link)}{seed}")
        values["invitation"] = invitation(home, write_link(link))
    return render(home, "setup.html", **values)
