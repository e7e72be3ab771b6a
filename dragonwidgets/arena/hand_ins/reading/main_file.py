"""Which of a student's files holds the bot."""

import re
from contextlib import suppress
from pathlib import PurePosixPath

from dragonwidgets.arena.hand_ins.hand_in import EXPORTED, Files, Note, code_cells, is_notebook
from dragonwidgets.files import decode

_DEFINES = re.compile(r"^[ \t]*def +bot\b|^class +bot\b|^bot *(:[^=\n]+)?=(?!=)", re.MULTILINE)
_BRINGS = re.compile(r"^[ \t]*(from +[\w.]+ +import +(\*|.*\bbot\b)|%run )", re.MULTILINE)
_MENTIONS = re.compile(r"\bbot\b")
_TEST = re.compile(
    r"(.*/)?(tests?/.*|test_[^/]*|[^/]*_tests?\.\w+|(tests?|conftest|setup)\.py)", re.I
)
_COPY = re.compile(r"[ _-]*\(\d+\)$|-\d+$|[ _-]+copy[ _]?\d*$", re.IGNORECASE)
_MOST_RIVALS = 20


def is_code(name: str) -> bool:
    return name.lower().endswith(".py") or is_notebook(name)


def is_test(name: str) -> bool:
    return bool(_TEST.fullmatch(name))


def code_of(name: str, data: bytes) -> str:
    if not is_notebook(name):
        return decode(data)
    with suppress(ValueError):
        cells = (source.lstrip() for _, source in code_cells(data))
        # What a cell only writes to a file is not the notebook's own code.
        return "\n".join(c.partition("\n")[0] if c.startswith("%%writefile") else c for c in cells)
    return ""


def defines_a_bot(code: str) -> bool:
    return bool(_DEFINES.search(code))


def uses(code: str, name: str) -> bool:
    """Whether that code imports, runs or writes the file."""
    path = PurePosixPath(name)
    stem = re.escape(path.parent.name if path.stem == "__init__" else path.stem)
    file = re.escape(path.name)
    imports = rf"^[ \t]*(from +[\w.]*\b{stem} +import|import +[\w., ]*\b{stem}\b)"
    written = rf"^[ \t]*%(run|%writefile|%file) .*\b{file}|^[ \t]*%run +{stem}\b"
    return bool(re.search(f"{imports}|{written}" if not is_notebook(name) else written, code, re.M))


def _stem(name: str) -> str:
    return _COPY.sub("", PurePosixPath(name).stem).lower()


def _likeliest_first(name: str) -> tuple[object, ...]:
    """A browser gives the latest download the highest number."""
    copy = _COPY.search(PurePosixPath(name).stem)
    number = int("0" + re.sub(r"\D", "", copy[0])[:9]) if copy else 0
    return -number, not is_notebook(name), name.count("/"), len(name), name


def _listed(names: list[str]) -> str:
    return ", ".join(names[:6]) + f" and {len(names) - 6} more" * (len(names) > 6)


def _reached_from(name: str, code: dict[str, str]) -> set[str]:
    """The other files that running this one brings in."""
    reached, waiting = {name}, [name]
    while waiting:
        user = code[waiting.pop()]
        waiting += (found := [n for n in code if n not in reached and uses(user, n)])
        reached.update(found)
    return reached - {name}


def _is_an_export(name: str, code: dict[str, str]) -> bool:
    return f"{name[:-3]}.ipynb" in code and bool(EXPORTED.search(code[name]))


def _with_a_bot(code: dict[str, str]) -> list[str]:
    """The files that could be meant, the likeliest first. Equal ones count once."""
    own = [name for name in code if not is_test(name) and not _is_an_export(name, code)]
    definers = [name for name in own if defines_a_bot(code[name])]
    if not definers:
        found = [name for name in own if _MENTIONS.search(code[name])] or own or list(code)
    else:
        # A notebook may train the bot that it imports, and a package needs the file above it.
        depth = min(name.count("/") for name in definers)
        above = (name for name in own if is_notebook(name) or name.count("/") < depth)
        bringers = (name for name in above if _BRINGS.search(code[name]))
        found = definers + [n for n in bringers if _reached_from(n, code).intersection(definers)]
    by_code = {code[name]: name for name in sorted(found, key=_likeliest_first, reverse=True)}
    return sorted(by_code.values(), key=_likeliest_first)[:_MOST_RIVALS]


def main_file(files: Files) -> tuple[str, list[Note]]:
    """The file to run, or "", with what should be said of that choice."""
    code = {name: code_of(name, files.read(name)) for name in files if is_code(name)}
    if not code:
        others = sorted(name for name in files if not name.endswith("/"))
        held = f"only {_listed(others)}" if others else "nothing"
        return "", [Note(f"There is no .py or .ipynb file to run: it holds {held}.")]
    found = _with_a_bot(code)
    helpers = set().union(*(_reached_from(name, code) for name in found))
    rivals = [name for name in found if name not in helpers] or found
    # One that is called bot stands even if another file uses it, unless that is a package.
    called_bot = [n for n in found if _stem(n) == "bot" and (n in rivals or _is_beside(n, rivals))]
    main = (called_bot or rivals)[0]
    others = [name for name in dict.fromkeys([*called_bot, *rivals]) if name != main]
    if unclear := [n for n in others if defines_a_bot(code[n]) or main not in called_bot]:
        words = f"It is not clear which file is meant: {_listed([main, *unclear])}."
        return main, [Note(f"{words} {main} was marked.")]
    return main, [Note(f"{main} was marked, and {_listed(others)} not run.", False)] * bool(others)


def _is_beside(name: str, others: list[str]) -> bool:
    return name.count("/") <= min(other.count("/") for other in others)
