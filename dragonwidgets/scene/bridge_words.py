"""All that the scripts in js/ say, by the names that they know it by."""

from dragonwidgets.words import _, local, reader

_WORDS = {
    # Translators: this and the next few are read aloud, as the names of a board's parts.
    "canvas": _("The board and its tokens"),
    "replay": _("Replay"),
    "yourName": _("Your name"),
    "result": _("Result"),
    "how": _("How to play"),
    "sure": _("Start a new match?"),
    "review": _("Review"),
    "lobby": _("Play with friends"),
    "pythonAway": _("The connection to Python is lost. Trying to reconnect…"),
    "pythonGone": _("The Python kernel behind this board has stopped. Run its cell again to play."),
    "pythonBusy": _("Python is busy. The board goes on when it has finished."),
    "gameAway": _("The connection to the game is lost. Trying to reconnect…"),
    "gameGone": _("This game has stopped. Reload the page to play."),
    "gameBusy": _("The game is busy. It goes on in a moment."),
    "noAnswer": _("No answer yet: the connection is slow, or lost. Still trying…"),
    "offline": _("You are offline. The game goes on when the connection is back."),
    # Translators: a flat board is a plain picture, in place of the board in 3D.
    "noWebGL": _("The board is flat because this browser has no WebGL."),
    "noLibrary": _("The board is flat because pythreejs did not load."),
    "noContext": _("The board is flat until the browser has graphics for it."),
    "fault": _("The board is flat because its scene could not be drawn."),
    "noKernel": _("This saved position cannot be drawn here. Run its notebook to play."),
    "saved": _("This is a saved position. To play, run its notebook."),
    "tooOld": _(
        "This browser is too old for the board. It needs Safari 16.5, Chrome 112 or Firefox 121."
    ),
}


def bridge_words(title: str) -> dict[str, str]:
    """Words them for the reader, with the board's title and what HTML calls the language."""
    language = reader()
    worded = {name: local(words) for name, words in (_WORDS | {"title": title}).items()}
    return worded | {"lang": language.code.replace("_", "-"), "dir": language.direction}
