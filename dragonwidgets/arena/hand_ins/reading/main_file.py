"""Which of a student's files holds the bot."""

import re
from pathlib import PurePosixPath

from dragonwidgets.arena.hand_ins.hand_in import EXPORTED, Files, Note, is_notebook, some_of
from dragonwidgets.arena.hand_ins.reading.kinds import COPY, is_backup, is_test, original_stem
from dragonwidgets.arena.hand_ins.reading.sources import Sources, defines_a_bot

_BRINGS = re.compile(r"^[ \t]*(from +[\w.]+ +import +(\*|.*\bbot\b)|%run )", re.MULTILINE)
_MENTIONS = re.compile(r"\bbot\b")
_MOST_RIVALS = 20


def _likeliest_first(name: str) -> tuple[object, ...]:
    """Sorts the latest copy first, which is the one with the highest number."""
    copy = COPY.search(PurePosixPath(name).stem)
    number = int("0" + re.sub(r"\D", "", copy[0])[:9]) if copy else 0
    return -number, not is_notebook(name), name.count("/"), len(name), name


def _is_an_export(name: str, code: Sources) -> bool:
    return f"{name[:-3]}.ipynb" in code and bool(EXPORTED.search(code[name]))


def _without_backups(code: Sources) -> Sources:
    """Drops the checkpoints, unless nothing else has a bot."""
    own = {name: text for name, text in code.items() if not is_backup(name)}
    has_a_bot = any(_MENTIONS.search(text) or _BRINGS.search(text) for text in own.values())
    return Sources(own) if has_a_bot or not any(map(defines_a_bot, code.values())) else code


def _with_a_bot(code: Sources) -> list[str]:
    """Lists the files that could be meant, the likeliest first. Equal ones count once."""
    own = [name for name in code if not is_test(name) and not _is_an_export(name, code)]
    definers = [name for name in own if defines_a_bot(code[name])]
    if not definers:
        found = [name for name in own if _MENTIONS.search(code[name])] or own or list(code)
    else:
        # A notebook may train the bot that it imports, and a package needs the file above it.
        depth = min(name.count("/") for name in definers)
        above = (name for name in own if is_notebook(name) or name.count("/") < depth)
        bringers = (name for name in above if _BRINGS.search(code[name]))
        found = definers + [n for n in bringers if code.reached_from(n).intersection(definers)]
    by_code = {code[name]: name for name in sorted(found, key=_likeliest_first, reverse=True)}
    return sorted(by_code.values(), key=_likeliest_first)[:_MOST_RIVALS]


def _is_beside(name: str, others: list[str]) -> bool:
    return name.count("/") <= min(other.count("/") for other in others)


def _choose(code: Sources) -> tuple[str, list[Note]]:
    found = _with_a_bot(code)
    helpers = set().union(*map(code.reached_from, found))
    rivals = [name for name in found if name not in helpers] or found
    # One that is called bot stands even if another file uses it, unless that is a package.
    called_bot = [
        n for n in found if original_stem(n) == "bot" and (n in rivals or _is_beside(n, rivals))
    ]
    main = (called_bot or rivals)[0]
    others = [name for name in dict.fromkeys([*called_bot, *rivals]) if name != main]
    if unclear := [n for n in others if defines_a_bot(code[n]) or main not in called_bot]:
        words = f"It is not clear which file is meant: {some_of([main, *unclear])}."
        return main, [Note(f"{words} {main} was marked.")]
    if others:
        return main, [Note(f"{main} was marked, and {some_of(others)} not run.", False)]
    return main, []


def main_file(files: Files) -> tuple[str, list[Note]]:
    """Picks the file to run, or "", and says what should be said of that choice."""
    if not (code := Sources.of(files)):
        others = sorted(name for name in files if not name.endswith("/"))
        held = f"only {some_of(others)}" if others else "nothing"
        return "", [Note(f"There is no .py or .ipynb file to run: it holds {held}.")]
    main, notes = _choose(_without_backups(code) or code)
    twins = [name for name in code if code[name] == code[main] and not is_backup(name)]
    folders = [name.rpartition("/")[0] for name in twins if name.count("/") == main.count("/")]
    if len(set(folders)) > 1:
        words = f"The same bot is in {some_of(folders)}."
        notes.append(Note(f"{words} If those are several students, move them to the top."))
    if is_backup(main):
        notes.append(Note(f"The only bot is in {main}, which may be an editor's earlier copy."))
    return main, notes
